//! One frame of the window: its input, and then its parts in their places.

use std::sync::Arc;

use eframe::egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::App;
use crate::formats::export::Settings;
use crate::ui::dialogs::Dialog;
use crate::ui::solid_view::SolidAnswer;
use crate::ui::theme::Palette;
use crate::ui::{menus, preview_bar, status, widgets};

/// In a narrower window the layers stand above the inspector, and leave the canvas its room.
const LEAST_WIDTH_FOR_TWO_SIDES: f32 = 900.0;

fn bar(ui: &Ui, margin: Margin) -> Frame {
    Frame::new()
        .fill(Palette::of(ui).panel)
        .inner_margin(margin)
}

impl App {
    /// Handles one frame's input and draws it.
    pub fn show(&mut self, ui: &mut Ui) {
        self.collect_jobs();
        let after_field = self.leave_field_to_save(ui);
        self.handle_keys(ui);
        self.take_dropped_files(ui);
        // The canvas takes its input first, so that the panels show this frame's faults and figures.
        self.canvas.take_input(
            ui,
            &mut self.editor,
            self.dialog.is_none(),
            !self.keyboard_was_taken,
        );
        self.follow_files();
        self.refresh_analyses();
        self.serve_requests();

        let shown = self.generations();
        // Tab goes through controls in the order that they are made, so those most wanted come first.
        self.canvas.bar_height = preview_bar::show(ui, &mut self.editor, self.canvas.open_rect());
        self.show_bars(ui);
        self.show_sides(ui);
        CentralPanel::no_frame().show(ui, |ui| self.show_canvas(ui));
        if let Some(command) = after_field {
            self.run(command);
        }
        self.show_overlays(ui);
        self.serve_requests();
        if self.generations() != shown {
            ui.request_repaint();
        }

        self.rebuild_deferred();
        self.update_title();
        self.keep_recovery();
        self.keyboard_was_taken = ui.text_edit_focused() || ui.any_popup_open();
    }

    /// Two numbers that grow with the scene and with the selection.
    fn generations(&self) -> [u64; 2] {
        [
            self.editor.scene().generation(),
            self.editor.selection_generation(),
        ]
    }

    fn refresh_analyses(&mut self) {
        self.blends.refresh(&self.context, &self.editor);
        if let Err(crashed) = self.problems.analysis.refresh(&self.context, &self.editor) {
            self.problems.set_author(&mut self.editor, None);
            self.fail(crashed);
        }
    }

    fn show_bars(&mut self, ui: &mut Ui) {
        let label = self.session.label(self.editor.document());
        Panel::top("menus")
            .frame(bar(ui, Margin::symmetric(8, 5)))
            .show(ui, |ui| {
                menus::menu_bar(ui, &mut self.editor, &mut self.recent, &label);
            });
        let analysis = &self.problems.analysis;
        let progress = self.jobs.current().or(analysis.progress());
        let status = Panel::bottom("status").frame(bar(ui, Margin::symmetric(12, 3)));
        if status
            .show(ui, |ui| {
                status::show(ui, &mut self.editor, &self.blends, analysis, progress)
            })
            .inner
        {
            self.cancel_work();
        }
    }

    fn show_sides(&mut self, ui: &mut Ui) {
        let is_wide = ui.content_rect().width() >= LEAST_WIDTH_FOR_TWO_SIDES;
        let is_enabled = !self.editor.window.is_busy && self.editor.preview().is_none();
        let frame = bar(
            ui,
            Margin {
                left: 12,
                right: 6,
                top: 6,
                bottom: 6,
            },
        );
        Panel::right("side")
            .default_size(280.0)
            .size_range(268.0..=440.0)
            .frame(frame)
            .show(ui, |ui| {
                ui.add_enabled_ui(is_enabled, |ui| {
                    if !is_wide {
                        let room = ui.available_height();
                        let layers = Panel::top("layers above")
                            .resizable(true)
                            .default_size(0.3 * room)
                            .size_range(96.0..=(0.7 * room).max(96.0));
                        layers
                            .frame(Frame::new())
                            .show(ui, |ui| self.layers.show(ui, &mut self.editor));
                    }
                    self.inspector
                        .show(ui, &mut self.editor, &self.images, &self.blends);
                });
            });
        let tools = Panel::left("tools").resizable(false).exact_size(46.0);
        tools
            .frame(bar(ui, Margin::same(8)))
            .show(ui, |ui| menus::toolbar(ui, &mut self.editor));
        if is_wide {
            let layers = Panel::left("layers")
                .default_size(210.0)
                .size_range(160.0..=420.0);
            layers.frame(bar(ui, Margin::same(6))).show(ui, |ui| {
                ui.add_enabled_ui(is_enabled, |ui| self.layers.show(ui, &mut self.editor))
            });
        }
    }

    fn show_canvas(&mut self, ui: &mut Ui) {
        let covered = self.problems.height(&self.editor);
        self.canvas.lay_out(ui, &mut self.editor, covered);
        if let Some(share) = self.inspector.take_blend() {
            self.editor.begin_blend(share);
        }
        self.canvas
            .paint(ui, &mut self.editor, &self.problems, &self.images);
        self.editor.end_blend();
        self.problems.show(ui, &mut self.editor);
    }

    fn show_overlays(&mut self, ui: &Ui) {
        let canvas = self.canvas.open_rect();
        if self.problems.analysis.author().is_none() {
            self.gallery.invite(ui, &mut self.editor, canvas);
        }
        if let Some(view) = &mut self.solid_view {
            match view.show(
                ui,
                &self.editor,
                self.session.export.extrude,
                &self.images,
                &self.canvas,
            ) {
                Some(SolidAnswer::Close) => self.solid_view = None,
                Some(SolidAnswer::Depth(depth)) => self.set_export_settings(Settings {
                    extrude: Some(depth),
                    ..self.session.export.clone()
                }),
                None => {}
            }
        }
        self.show_dialog(ui);
        self.serve_requests();
        self.toast.show(ui, &mut self.editor, canvas);
        widgets::focus_ring(ui);
    }

    /// Keeps unsaved work on disk, and offers what a crash has left once nothing else is on screen.
    pub(super) fn keep_recovery(&mut self) {
        let is_free = self.dialog.is_none() && self.jobs.current().is_none() && !self.is_modified();
        if let Some(slot) = self.recovery.found.take_if(|_| is_free) {
            self.dialog = Some(Dialog::Recover(Arc::new(slot)));
            self.context.request_repaint();
        }
        self.recovery
            .keep(&self.context, &mut self.editor, &self.session);
    }
}

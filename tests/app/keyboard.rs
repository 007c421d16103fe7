//! Everything can be named by a screen reader, and reached without a mouse.

use eframe::egui::accesskit::{Action, Role};
use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};
use shapewright::editor::Command;

use crate::command_line::BOW_TIE;
use crate::driver::Driver;

fn assert_all_named(user: &Driver, state: &str) {
    let nodes = user.harness.query_all_by(|node| {
        node.data().supports_action(Action::Focus) || node.role() == Role::Canvas
    });
    let controls: Vec<_> = nodes.map(|node| node.accesskit_node()).collect();
    let unnamed = controls
        .iter()
        .filter(|node| node.label().is_none_or(|name| name.trim().is_empty()));
    let unnamed: Vec<_> = unnamed
        .map(|node| (node.role(), node.bounding_box()))
        .collect();
    assert!(
        controls.len() > 20 && unnamed.is_empty(),
        "{state}: {unnamed:?}"
    );
}

#[test]
fn every_control_has_a_name() {
    use Command::*;
    let mut user = Driver::with(&[]);
    assert_all_named(&user, "empty");
    for tool in [RectangleTool, CircleTool, ArcTool, RegularTool, StarTool] {
        for command in [tool, Finish] {
            user.run(command);
        }
        assert_all_named(&user, tool.name());
    }
    for switch in ["Fringe", "Stroke", "Gradient"] {
        user.choose(switch);
    }
    assert_all_named(&user, "styled");
    for command in [
        Offset,
        Simplify,
        Transform,
        RepeatInRow,
        RepeatAround,
        Rename,
        Export,
        SaveAs,
        ShowExamples,
        ShowPalette,
        ShowShortcuts,
    ] {
        user.run(command);
        assert_all_named(&user, command.name());
        user.key(Key::Escape);
    }
    for command in [
        ToggleSolid,
        TogglePreview,
        SelectAll,
        NextShape,
        AddPose,
        NextVertex,
    ] {
        user.run(command);
        assert_all_named(&user, command.name());
    }
    user.paste(BOW_TIE);
    user.choose("Points");
    for command in [NextFault, ToggleEarcut, Repair] {
        user.run(command);
        assert_all_named(&user, command.name());
    }
}

#[test]
fn the_palette_finds_every_command_by_its_name() {
    let mut user = Driver::with_square();
    user.ctrl(Key::K);
    for command in Command::ALL
        .iter()
        .filter(|&&command| command != Command::ShowPalette)
    {
        user.ctrl(Key::A);
        user.send(eframe::egui::Event::Text(command.name().to_owned()));
        user.settle();
        let is_chosen =
            |node: &egui_kittest::Node| node.accesskit_node().toggled() == Some(true.into());
        assert!(
            user.harness
                .query_all_by_label(command.name())
                .any(|node| is_chosen(&node)),
            "{}",
            command.name()
        );
    }
}

#[test]
fn a_shape_is_placed_and_reshaped_with_keys_alone() {
    let mut user = Driver::with(&[]);
    user.key(Key::R);
    user.key(Key::Enter);
    user.ctrl(Key::K);
    user.enter("to polygon");
    for key in [
        Key::Escape,
        Key::PageDown,
        Key::Period,
        Key::Period,
        Key::ArrowRight,
    ] {
        user.key(key);
    }
    assert_eq!(
        user.points(),
        [[-50., -50.], [60., -50.], [50., 50.], [-50., 50.]]
    );

    for key in [Key::Escape, Key::Escape, Key::Escape, Key::ArrowRight] {
        user.key(key);
    }
    assert_eq!(user.editor().camera.center.x, 40.0);
}

#[test]
fn enter_presses_the_button_that_has_the_keyboard() {
    let mut user = Driver::with_square();
    for command in [Command::SelectAll, Command::Offset] {
        user.run(command);
    }
    user.harness.get_by_label("Apply").focus();
    user.chord(Modifiers::NONE, Key::Tab);
    assert!(user.harness.get_by_label("Cancel").is_focused());
    user.key(Key::Enter);
    assert!(user.editor().preview().is_none() && user.points().len() == 4);
}

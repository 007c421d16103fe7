//! Draws faults as an SVG, for a CI log or a bug report: each shape whole, and close-ups of its first faults.

use std::fmt::Write;

use super::report::{Verdict, fault_count};
use crate::geometry::wording::counted;
use crate::geometry::{Bounds, Fault, Point, Rings, edges_of};

const WIDTH: f64 = 760.0;
const PANEL: f64 = 232.0;
const MARGIN: f64 = 16.0;
const LINE: f64 = 18.0;
const LETTERS_A_LINE: usize = 104;
const MOST_SHAPES: usize = 40;
const MOST_CAPTIONS: usize = 8;
/// Vertices are numbered while no more than this many are in view.
const MOST_NUMBERED: usize = 24;

const STYLE: &str = "text{font:13px sans-serif;fill:#171a21}.title{font-weight:bold}.small{font-size:11px;fill:#596174}\
.panel{fill:#f3f4f7}.fill{fill:#5b8def;fill-opacity:.2;fill-rule:evenodd}\
.edges,.faults{fill:none;stroke-linecap:round;stroke-linejoin:round}.edges{stroke:#596174}.faults{stroke:#dd1f33;stroke-width:2.4}\
.marker{fill:#dd1f33;stroke:#fff;stroke-width:1.2}";

/// The refused shapes among `verdicts`, each under its title, or all of them if none is refused.
pub fn draw(verdicts: &[(String, Verdict)]) -> String {
    let any_refused = verdicts.iter().any(|(_, verdict)| verdict.is_refused());
    let shown: Vec<_> = verdicts
        .iter()
        .filter(|(_, verdict)| verdict.is_refused() == any_refused)
        .collect();
    let mut page = Page {
        body: String::new(),
        y: 0.0,
    };
    for (title, verdict) in shown.iter().take(MOST_SHAPES) {
        page.shape(title, verdict);
    }
    if shown.len() > MOST_SHAPES {
        page.line(
            "small",
            &format!("And {} more.", counted(shown.len() - MOST_SHAPES, "shape")),
        );
    }
    let height = page.y + MARGIN;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\">\n\
         <style>{STYLE}</style>\n<rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
        page.body
    )
}

struct Page {
    body: String,
    y: f64,
}

impl Page {
    fn text(&mut self, at: Point, class: &str, text: &str) {
        let text = super::markup::escaped(text);
        let _ = writeln!(
            self.body,
            "<text x=\"{:.1}\" y=\"{:.1}\" class=\"{class}\">{text}</text>",
            at.x, at.y
        );
    }

    fn line(&mut self, class: &str, text: &str) {
        let mut rest = text;
        while !rest.is_empty() {
            let fitting = &rest[..rest.floor_char_boundary(LETTERS_A_LINE)];
            let end = fitting
                .rfind(' ')
                .filter(|&end| end > 0 && fitting.len() < rest.len())
                .unwrap_or(fitting.len());
            self.y += LINE;
            self.text(Point::new(MARGIN, self.y), class, &rest[..end]);
            rest = rest[end..].trim_start();
        }
    }

    fn shape(&mut self, title: &str, verdict: &Verdict) {
        let rings = verdict.shape.rings();
        let faults = &verdict.refusal.faults;
        self.y += MARGIN / 2.0;
        let finding = verdict
            .style_fault
            .clone()
            .unwrap_or_else(|| fault_count(&verdict.refusal));
        self.line("title", &format!("{title}: {finding}"));
        self.y += MARGIN / 2.0;
        self.panel(0, "", rings, rings.bounds(), faults);
        for (number, fault) in (1..).zip(faults.iter().take(2)) {
            let view = fault.view(rings);
            let caption = format!(
                "Fault {number}, {} across",
                crate::geometry::wording::rounded(view.extent() / 0.8)
            );
            self.panel(number, &caption, rings, view, std::slice::from_ref(fault));
        }
        self.y += PANEL + LINE;
        for (number, fault) in (1..).zip(faults.iter().take(MOST_CAPTIONS)) {
            self.line("", &format!("{number}. {}: {fault}", fault.kind()));
        }
    }

    fn panel(&mut self, column: u32, caption: &str, rings: &Rings, view: Bounds, faults: &[Fault]) {
        let corner = Point::new(MARGIN + f64::from(column) * (PANEL + MARGIN), self.y);
        let frame = Bounds::between(corner, corner + Point::new(PANEL, PANEL));
        let scale = if view.extent() > 0.0 {
            0.8 * PANEL / view.extent()
        } else {
            1.0
        };
        let place = |point: Point| {
            frame.center()
                + Point::new(point.x - view.center().x, view.center().y - point.y) * scale
        };
        let _ = writeln!(
            self.body,
            "<rect x=\"{}\" y=\"{}\" width=\"{PANEL}\" height=\"{PANEL}\" class=\"panel\"/>",
            corner.x, corner.y
        );

        let drawable = |ring: &[Point]| {
            ring.iter()
                .copied()
                .filter(|point| point.is_drawable())
                .map(place)
                .collect()
        };
        self.path(
            "fill",
            rings.iter().map(|ring| frame.clip(drawable(ring))),
            "Z",
        );
        let visible = |edge: [Point; 2]| {
            if edge.iter().all(|end| end.is_drawable()) {
                frame.clip(edge.map(place).into())
            } else {
                Vec::new()
            }
        };
        self.path("edges", rings.iter().flat_map(edges_of).map(visible), "");
        let mut lit: Vec<u32> = faults
            .iter()
            .flat_map(|fault| fault.edges(rings))
            .map(|edge| rings.number(edge))
            .collect();
        lit.sort_unstable();
        lit.dedup();
        self.path(
            "faults",
            lit.into_iter().map(|edge| visible(rings.edge(edge))),
            "",
        );

        let in_view = (0..rings.points().len() as u32)
            .filter(|&vertex| frame.padded(-12.0).contains(place(rings.point(vertex))));
        let numbered: Vec<u32> = in_view.take(MOST_NUMBERED + 1).collect();
        let mut taken: Vec<Point> = Vec::new();
        for &vertex in numbered.iter().filter(|_| numbered.len() <= MOST_NUMBERED) {
            let mut at = place(rings.point(vertex)) + Point::new(6.0, -5.0);
            while taken
                .iter()
                .any(|&other| (other - at).x.abs() < 16.0 && (other - at).y.abs() < 11.0)
            {
                at.y += 11.0;
            }
            taken.push(at);
            self.text(at, "small", &rings.place(vertex).to_string());
        }
        let diamond = |at: Point| {
            [[0.0, -5.0], [5.0, 0.0], [0.0, 5.0], [-5.0, 0.0]]
                .map(|offset| at + offset.into())
                .into()
        };
        let marked = faults
            .iter()
            .flat_map(|fault| fault.markers(rings))
            .map(place);
        self.path(
            "marker",
            marked.filter(|&at| frame.contains(at)).map(diamond),
            "Z",
        );
        if !caption.is_empty() {
            self.text(corner + Point::new(0.0, PANEL + 13.0), "small", caption);
        }
    }

    /// Lines to a tenth of a pixel. Those that carry on from each other are joined, and steps too small to see dropped.
    fn path(&mut self, class: &str, lines: impl Iterator<Item = Vec<Point>>, end: &str) {
        let mut data = String::new();
        let mut pen = Point::new(f64::NAN, f64::NAN);
        for line in lines.filter(|line| !line.is_empty()) {
            for (number, &point) in line.iter().enumerate() {
                let command = if number == 0 { 'M' } else { 'L' };
                if !point.distance(pen).le(&0.4) || (number == 0 && !end.is_empty()) {
                    let _ = write!(data, "{command}{:.1} {:.1}", point.x, point.y);
                    pen = point;
                }
            }
            data += end;
        }
        if !data.is_empty() {
            let _ = writeln!(self.body, "<path class=\"{class}\" d=\"{data}\"/>");
        }
    }
}

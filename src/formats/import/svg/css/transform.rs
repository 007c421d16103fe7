//! CSS transforms, which have units where SVG's attribute has none.

use cssparser::{ParseError, Parser, Token};
use kurbo::Affine;

use crate::geometry::Point;

#[derive(Clone, Copy)]
enum Argument {
    Number(f64),
    /// A percentage, where 1 is the whole.
    Share(f64),
    Pixels(f64),
    Radians(f64),
}

impl Argument {
    fn length(self, whole: f64) -> Option<f64> {
        match self {
            Self::Pixels(pixels) | Self::Number(pixels @ 0.0) => Some(pixels),
            Self::Share(share) => Some(share * whole),
            _ => None,
        }
    }

    fn angle(self) -> Option<f64> {
        if let Self::Radians(angle) | Self::Number(angle @ 0.0) = self {
            Some(angle)
        } else {
            None
        }
    }

    fn factor(self) -> Option<f64> {
        if let Self::Number(factor) | Self::Share(factor) = self {
            Some(factor)
        } else {
            None
        }
    }
}

pub(super) fn is_readable(property: &str, value: &str) -> bool {
    read(property, value, Point::ZERO).is_some()
}

/// The value of `transform`, `translate`, `rotate` or `scale`. Percentages are of `size`.
pub(super) fn read(property: &str, value: &str, size: Point) -> Option<Affine> {
    let mut input = Parser::new(value);
    if value == "none" {
        return Some(Affine::IDENTITY);
    }
    if property != "transform" {
        return function(property, &arguments(&mut input).ok()?, size);
    }
    let mut whole = Affine::IDENTITY;
    while !input.is_exhausted() {
        let name = input.expect_function().ok()?.to_ascii_lowercase();
        whole *= function(&name, &input.parse_nested_block(arguments).ok()?, size)?;
    }
    Some(whole)
}

fn arguments(input: &mut Parser) -> Result<Vec<Argument>, ParseError<()>> {
    let mut arguments = Vec::new();
    while let Ok(token) = input.next() {
        arguments.push(match *token {
            Token::Comma => continue,
            Token::Number { value, .. } => Argument::Number(value.into()),
            Token::Percentage { unit_value, .. } => Argument::Share(unit_value.into()),
            Token::Dimension {
                value, ref unit, ..
            } => dimension(value.into(), &unit.to_ascii_lowercase())
                .ok_or_else(ParseError::unexpected_token)?,
            _ => return Err(ParseError::unexpected_token()),
        });
    }
    Ok(arguments)
}

fn dimension(value: f64, unit: &str) -> Option<Argument> {
    let inches = |per_inch: f64| Argument::Pixels(value * 96.0 / per_inch);
    let turns = |per_turn: f64| Argument::Radians(value * std::f64::consts::TAU / per_turn);
    Some(match unit {
        "px" => Argument::Pixels(value),
        "in" => inches(1.0),
        "cm" => inches(2.54),
        "mm" => inches(25.4),
        "pt" => inches(72.0),
        "pc" => inches(6.0),
        "rad" => Argument::Radians(value),
        "deg" => turns(360.0),
        "grad" => turns(400.0),
        "turn" => turns(1.0),
        _ => return None,
    })
}

fn function(name: &str, arguments: &[Argument], size: Point) -> Option<Affine> {
    Some(match (name, arguments) {
        ("translate" | "translatex", [x]) => Affine::translate((x.length(size.x)?, 0.0)),
        ("translatey", [y]) => Affine::translate((0.0, y.length(size.y)?)),
        ("translatez", [_]) => Affine::IDENTITY,
        ("translate", [x, y]) | ("translate3d", [x, y, _]) => {
            Affine::translate((x.length(size.x)?, y.length(size.y)?))
        }
        ("scale", [both]) => Affine::scale(both.factor()?),
        ("scalex", [x]) => Affine::scale_non_uniform(x.factor()?, 1.0),
        ("scaley", [y]) => Affine::scale_non_uniform(1.0, y.factor()?),
        ("scale", [x, y]) | ("scale3d", [x, y, _]) => {
            Affine::scale_non_uniform(x.factor()?, y.factor()?)
        }
        ("rotate" | "rotatez", [angle]) => {
            let direction = Point::at_degrees(angle.angle()?.to_degrees());
            Affine::new([
                direction.x,
                direction.y,
                -direction.y,
                direction.x,
                0.0,
                0.0,
            ])
        }
        ("skew" | "skewx", [x]) => Affine::skew(x.angle()?.tan(), 0.0),
        ("skewy", [y]) => Affine::skew(0.0, y.angle()?.tan()),
        ("skew", [x, y]) => Affine::skew(x.angle()?.tan(), y.angle()?.tan()),
        ("matrix", [a, b, c, d, e, f]) => Affine::new([
            a.factor()?,
            b.factor()?,
            c.factor()?,
            d.factor()?,
            e.factor()?,
            f.factor()?,
        ]),
        _ => return None,
    })
}

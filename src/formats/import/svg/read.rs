//! Reads a whole SVG file, or markup that was copied from one.

use std::borrow::Cow;

use super::links::XLINK_NAMESPACE;
use super::markup::{self, SVG_NAMESPACE};
use super::walk::Walk;
use super::{bare, css, limits, omissions};
use crate::formats::import::contents::SVG;
use crate::formats::{Import, ReadError};

/// Reads everything that is filled or stroked. The notes name what could not be brought in.
pub fn read(text: &str, name: &str) -> Result<Import, ReadError> {
    limits::check_text(text)?;
    // Markup that is copied from a page has no namespace, and perhaps no `svg` around it.
    let root_tag = text
        .find("<svg")
        .map(|at| &text[at..at + text[at..].find('>').unwrap_or(0)]);
    let namespaces = format!(r#" xmlns="{SVG_NAMESPACE}" xmlns:xlink="{XLINK_NAMESPACE}""#);
    let whole = match root_tag {
        None if text.starts_with("<?") => {
            return Err(ReadError::new(
                "it is XML of another kind than SVG. Paste only its points",
            ));
        }
        None => format!("<svg{namespaces}>{text}</svg>").into(),
        Some(tag) if !tag.contains("xmlns") => text
            .replacen("<svg", &format!("<svg{namespaces}"), 1)
            .into(),
        Some(_) => Cow::from(text),
    };
    let xml = markup::parse(&whole)?;
    if root_tag.is_none() && bare::are_all_bare(&xml) {
        return bare::read(&xml, name);
    }
    let inlined = css::inlined(&xml)?;
    let tree = match &inlined {
        // A place in that markup would mean nothing to the user.
        Some(css::Inlined { markup, .. }) => {
            markup::tree_of(&markup::parse(markup).map_err(|error| ReadError::new(error.cause))?)?
        }
        None => markup::tree_of(&xml)?,
    };

    let has_page = ["viewBox", "width"]
        .into_iter()
        .any(|attribute| xml.root_element().has_attribute(attribute));
    let mut import = Import::from(SVG);
    for shape in Walk::new(inlined.is_some()).page(&tree, name, has_page)? {
        import.add(shape)?;
    }
    import.notes = omissions::of(&xml, &tree);
    import
        .notes
        .extend(inlined.and_then(|inlined| inlined.note));
    let why = format!(
        "nothing in it is filled or stroked. {}",
        import.notes.join(" ")
    );
    import.needing_shapes(why.trim_end_matches([' ', '.']))
}

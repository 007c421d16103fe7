//! How one element names another.

use rustc_hash::FxHashMap;
use usvg::roxmltree::{Document, Node};

pub(super) const XLINK_NAMESPACE: &str = "http://www.w3.org/1999/xlink";

/// The first element with each id.
pub(super) fn elements_by_id<'a>(xml: &'a Document<'a>) -> FxHashMap<&'a str, Node<'a, 'a>> {
    xml.descendants()
        .rev()
        .filter_map(|node| Some((node.attribute("id")?, node)))
        .collect()
}

/// A plain `href` wins over one with a prefix.
pub(super) fn href<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let named = |namespace| {
        node.attributes()
            .find(|own| own.name() == "href" && own.namespace() == namespace)
    };
    named(None)
        .or_else(|| named(Some(XLINK_NAMESPACE)))
        .map(|attribute| attribute.value())
}

//! Style sheets and `style` attributes. simplecss matches the selectors, but would stop at the first custom property.

use std::rc::Rc;

use cssparser::{Delimiter, ParseError, Parser, Token, parse_important};
use simplecss::{AttributeOperator, PseudoClass, Selector};
use usvg::roxmltree::{Document, Node};

use super::ignored::Ignored;

/// simplecss has no `:root`. An attribute that only the root is said to have counts the same in the cascade.
const ROOT_ATTRIBUTE: &str = "is-the-root";

#[derive(Clone)]
pub(super) struct Declaration<'a> {
    /// In lower case, unless it is a custom property's.
    pub name: String,
    pub value: &'a str,
    pub is_important: bool,
}

struct Rule<'a> {
    selector: Selector<'a>,
    declarations: Rc<[Declaration<'a>]>,
}

/// Rules from the least specific to the most.
pub(super) struct Sheet<'a>(Vec<Rule<'a>>);

/// The text of each `style` element that holds CSS.
pub(super) fn texts_in(xml: &Document) -> Vec<String> {
    let is_css = |node: &Node| {
        node.attribute("type")
            .is_none_or(|kind| kind.is_empty() || kind.eq_ignore_ascii_case("text/css"))
    };
    let text = |style: Node| {
        style
            .children()
            .filter(Node::is_text)
            .filter_map(|text| text.text())
            .collect::<String>()
    };
    let styles = xml
        .descendants()
        .filter(|node| node.tag_name().name() == "style")
        .filter(is_css);
    styles
        .map(|style| text(style).replace(":root", &format!("[{ROOT_ATTRIBUTE}]")))
        .collect()
}

impl<'a> Sheet<'a> {
    pub fn parse(texts: &'a [String], ignored: &mut Ignored) -> Self {
        let mut sheet = Self(Vec::new());
        for text in texts {
            sheet.add_rules(
                &mut Parser::new(text.trim().trim_prefix("<!--").trim_suffix("-->")),
                ignored,
            );
        }
        sheet
            .0
            .sort_by_cached_key(|rule| rule.selector.specificity());
        sheet
    }

    pub fn rule_count(&self) -> usize {
        self.0.len()
    }

    /// The declarations that apply to an element, the strongest last.
    pub fn matching(&self, node: Node) -> impl Iterator<Item = &Declaration<'a>> {
        let rules = self
            .0
            .iter()
            .filter(move |rule| rule.selector.matches(&Element(node)));
        rules.flat_map(|rule| rule.declarations.iter())
    }

    fn add_rules(&mut self, input: &mut Parser<'a>, ignored: &mut Ignored) {
        while !input.is_exhausted() {
            let ends = Delimiter::CurlyBracketBlock | Delimiter::Semicolon;
            let prelude = input.parse_until_before(ends, rest).unwrap_or_default();
            let has_block = input.next() == Ok(&Token::CurlyBracketBlock);
            let lower_case = prelude.to_ascii_lowercase();
            let words: Vec<&str> = lower_case.split_whitespace().collect();
            match words[..] {
                ["@media", "screen" | "all"] if has_block => {
                    let _ = input.parse_nested_block(|block| {
                        self.add_rules(block, ignored);
                        rest(block)
                    });
                }
                [] | ["@charset" | "@font-face" | "@keyframes" | "@namespace", ..] => {}
                _ if prelude.starts_with('@') || !has_block => ignored.add(prelude),
                _ => {
                    let _ = input.parse_nested_block(|block| {
                        self.add_rule(prelude, declarations(block, ignored).into(), ignored);
                        rest(block)
                    });
                }
            }
        }
    }

    fn add_rule(
        &mut self,
        selectors: &'a str,
        declarations: Rc<[Declaration<'a>]>,
        ignored: &mut Ignored,
    ) {
        for text in Parser::new(selectors).parse_comma_separated_ignoring_errors(rest) {
            match Selector::parse(text) {
                Some(selector) => self.0.push(Rule {
                    selector,
                    declarations: Rc::clone(&declarations),
                }),
                None => ignored.add(&format!("{text} {{…}}")),
            }
        }
    }
}

/// The declarations of a block or of a `style` attribute. One that is malformed does not spoil those after it.
pub(super) fn declarations<'a>(
    input: &mut Parser<'a>,
    ignored: &mut Ignored,
) -> Vec<Declaration<'a>> {
    let mut all = Vec::new();
    while !input.is_exhausted() {
        let start = input.position();
        match input.parse_until_after(Delimiter::Semicolon, declaration) {
            Ok(declaration) => all.push(declaration),
            Err(_) => ignored.add(input.slice_from(start).trim_suffix(";")),
        }
    }
    all
}

fn declaration<'a>(input: &mut Parser<'a>) -> Result<Declaration<'a>, ParseError<()>> {
    let name = input.expect_ident_cloned()?;
    input.expect_colon()?;
    let value = input.parse_until_before(Delimiter::Bang, rest)?;
    let is_important = input.try_parse(parse_important).is_ok();
    let name = if name.starts_with("--") {
        name.to_string()
    } else {
        name.to_ascii_lowercase()
    };
    Ok(Declaration {
        name,
        value,
        is_important,
    })
}

/// All the text that is left.
fn rest<'a>(input: &mut Parser<'a>) -> Result<&'a str, ParseError<()>> {
    input.skip_whitespace();
    let start = input.position();
    while input.next().is_ok() {}
    Ok(input.slice_from(start).trim_end())
}

struct Element<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        if name == ROOT_ATTRIBUTE {
            return self.0.parent_element().is_none();
        }
        self.0
            .attribute(name)
            .is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}

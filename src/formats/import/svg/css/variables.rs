//! Custom properties, and `var()`.

use cssparser::{ParseError, Parser, Token};
use rustc_hash::FxHashMap;

/// The most `var()` that one value may lead to, which also ends a cycle.
const MOST_LOOKUPS: usize = 100;

/// The custom properties that one element sets, over those that it inherits.
#[derive(Default)]
pub(super) struct Scope<'a> {
    pub own: FxHashMap<&'a str, &'a str>,
    pub parent: Option<&'a Scope<'a>>,
}

/// Replaces the variables in one value.
#[derive(Default)]
pub(super) struct Substitution {
    pub text: String,
    /// How many variables were looked up.
    pub lookups: usize,
    /// How many bytes of CSS that went through.
    pub bytes_read: usize,
}

impl Scope<'_> {
    pub fn is_empty(&self) -> bool {
        self.own.is_empty() && self.parent.is_none_or(Self::is_empty)
    }

    /// A variable's value, and the scope in which the variables in that value have their meaning.
    fn find(&self, name: &str) -> Option<(&str, &Self)> {
        self.own
            .get(name)
            .map(|&value| (value, self))
            .or_else(|| self.parent?.find(name))
    }
}

impl Substitution {
    /// Appends `value` without its comments and variables. False if one has neither a value nor a fallback.
    pub fn append(&mut self, value: &str, scope: &Scope) -> bool {
        self.bytes_read += value.len();
        if value.contains(['(', '*']) {
            return self.append_tokens(&mut Parser::new(value), scope).is_ok();
        }
        self.text += value;
        true
    }

    fn append_tokens(&mut self, input: &mut Parser, scope: &Scope) -> Result<(), ParseError<()>> {
        loop {
            let start = input.position();
            match input.next_including_whitespace_and_comments().cloned() {
                Err(_) => return Ok(()),
                Ok(Token::Comment(_)) => self.text.push(' '),
                Ok(Token::Function(name)) if name.eq_ignore_ascii_case("var") => {
                    input.parse_nested_block(|arguments| self.append_variable(arguments, scope))?;
                }
                Ok(Token::Function(_) | Token::ParenthesisBlock) => {
                    self.text += input.slice_from(start);
                    input.parse_nested_block(|arguments| self.append_tokens(arguments, scope))?;
                    self.text.push(')');
                }
                Ok(_) => self.text += input.slice_from(start),
            }
        }
    }

    fn append_variable(
        &mut self,
        arguments: &mut Parser,
        scope: &Scope,
    ) -> Result<(), ParseError<()>> {
        let name = arguments.expect_ident_cloned()?;
        let length = self.text.len();
        self.lookups += 1;
        if let Some((value, owner)) = scope.find(&name).filter(|_| self.lookups <= MOST_LOOKUPS)
            && self.append(value, owner)
        {
            while arguments.next().is_ok() {}
            return Ok(());
        }
        self.text.truncate(length);
        arguments.expect_comma()?;
        arguments.skip_whitespace();
        self.append_tokens(arguments, scope)
    }
}

//! The words, numbers and punctuation that programming languages have in common.

use logos::Logos;

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(skip r#"[ \t\f\u{a0}\u{feff}"'`!&\\]+"#)]
#[logos(skip(r"(//|#[^0-9\r\n]|--[ \t])[^\r\n]*", allow_greedy = true))]
#[logos(skip r"/\*([^*]|\*+[^*/])*\*+/")]
#[logos(skip r"#[0-9]*|<<|->|[?]")]
pub(super) enum Token {
    #[regex(
        r"[-+−]?([0-9][0-9_]*\.?[0-9_]*|\.[0-9][0-9_]*)([eE][-+]?[0-9]+)?(_?[fiuFIU](8|16|32|64)|[fFdDmMlLuU]|px)?"
    )]
    #[regex(
        r"[-+−]?((std::)?f(32|64)::|np\.|math\.|Number\.|[fF]loat\.|[dD]ouble\.)?(?i:nan|inf|infinity|neg_infinity)",
        priority = 9
    )]
    Number,
    #[regex(r"(\.|::)?[A-Za-z_$@][A-Za-z0-9_$]*((\.|::)[A-Za-z_$][A-Za-z0-9_$]*)*|\.\.+|::")]
    Word,
    #[regex(r"[(\[{<]")]
    Open,
    #[regex(r"[)\]}>]")]
    Close,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    #[regex(r"\r\n|\r|\n")]
    Newline,
    #[regex(r"=|:|:=|=>")]
    Assign,
    #[regex(r"[-+*/%^|]")]
    Operator,
}

/// The value of the text of a [`Token::Number`].
pub(super) fn value(text: &str) -> Option<f64> {
    text.parse().ok().or_else(|| {
        let text = text.replace('_', "").replace('−', "-").to_lowercase();
        let sign = if text.starts_with('-') || text.contains("neg") {
            -1.0
        } else {
            1.0
        };
        match text.find(|letter: char| letter.is_alphabetic() && letter != 'e') {
            _ if text.ends_with("nan") => Some(f64::NAN),
            _ if text.contains("inf") => Some(sign * f64::INFINITY),
            suffix => text[..suffix.unwrap_or(text.len())].parse().ok(),
        }
    })
}

/// The number that `text` is as a whole.
pub(super) fn number(text: &str) -> Option<f64> {
    let mut lexer = Token::lexer(text);
    (lexer.next() == Some(Ok(Token::Number)) && lexer.span() == (0..text.len()))
        .then(|| value(text))?
}

/// Whether one of the words of `label`, split at capitals and punctuation, is among `wanted`.
pub(super) fn mentions(label: &str, wanted: &[&str]) -> bool {
    let is_one_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic()
            && b.is_ascii_alphabetic()
            && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let mut words = label.as_bytes().chunk_by(is_one_word);
    words.any(|word| {
        wanted
            .iter()
            .any(|wanted| word.eq_ignore_ascii_case(wanted.as_bytes()))
    })
}

/// The last word of a key: `x` in `point.x`, or `outline` in `const outline`.
pub(super) fn last_word(key: &str) -> &str {
    let mut words = key.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.find(|word| !word.is_empty()).unwrap_or_default()
}

/// Which coordinate a field or a column holds.
pub(super) fn axis_of(name: &str) -> Option<usize> {
    const NAMES: [&[&str]; 3] = [
        &[
            "x",
            "xs",
            "xpoints",
            "lng",
            "lon",
            "long",
            "longitude",
            "easting",
        ],
        &["y", "ys", "ypoints", "lat", "latitude", "northing"],
        &["z", "zs"],
    ];
    let word = last_word(name).trim_start_matches('_');
    NAMES
        .iter()
        .position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(word)))
}

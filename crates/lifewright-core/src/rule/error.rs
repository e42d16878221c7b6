//! What can be wrong with a rule.

/// Why a text is not a rule, in words for the person who typed it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The text is written like a rule, but has a mistake.
    #[error("{text:?} is not a rule: {cause}")]
    #[non_exhaustive]
    Notation {
        /// The text, shortened if it is long.
        text: String,
        /// The mistake.
        cause: String,
    },
    /// The text is a name, but of no built-in rule and of no rule file that could be found.
    #[error("unknown rule {name:?}: {}", advice(*suggestion))]
    #[non_exhaustive]
    Unknown {
        /// The name, shortened if it is long.
        name: String,
        /// A well-known name that is close to it.
        suggestion: Option<&'static str>,
    },
    /// Golly has this rule, and Lifewright does not.
    #[error("the rule {name} is not supported")]
    #[non_exhaustive]
    Unsupported {
        /// The rule's name.
        name: String,
    },
    /// The grid is badly written, too large, or not possible with the rule.
    #[error("{cause}")]
    #[non_exhaustive]
    Grid {
        /// What is wrong.
        cause: String,
    },
    /// A rule file cannot be read or has a mistake.
    #[error("{file}{}: {cause}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
    #[non_exhaustive]
    File {
        /// The file's path or name.
        file: String,
        /// The line, counted from 1, if one line is at fault.
        line: Option<usize>,
        /// What is wrong.
        cause: String,
    },
}

fn advice(suggestion: Option<&str>) -> String {
    match suggestion {
        Some(name) => format!("did you mean {name}?"),
        None => "if it has a .rule file, put that beside the pattern or name its folder with --rules-dir".into(),
    }
}

/// Enough of a text to recognise it by in a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

//! The stable name of each kind of problem. docs/diagnostics.md describes them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Error,
    Warning,
    /// Only `check` and the editors give it, and it never changes an exit code.
    Advice,
}

macro_rules! codes {
    (
        errors { $($error:ident = $error_name:literal,)* }
        warnings { $($warning:ident = $warning_name:literal,)* }
        advice { $($advice:ident = $advice_name:literal,)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Code {
            $($error,)*
            $($warning,)*
            $($advice,)*
        }

        impl Code {
            #[cfg(test)]
            const ALL: &[Code] = &[$(Code::$error,)* $(Code::$warning,)* $(Code::$advice,)*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Code::$error => $error_name,)*
                    $(Code::$warning => $warning_name,)*
                    $(Code::$advice => $advice_name,)*
                }
            }

            pub(crate) fn severity(self) -> Severity {
                match self {
                    $(Code::$error)|* => Severity::Error,
                    $(Code::$warning)|* => Severity::Warning,
                    $(Code::$advice)|* => Severity::Advice,
                }
            }
        }
    };
}

codes! {
    errors {
        Io = "io",
        Encoding = "encoding",
        Usage = "usage",
        Cancelled = "cancelled",
        Limit = "limit",
        Syntax = "syntax",
        Unclosed = "unclosed",
        UseCycle = "use-cycle",
        UnknownName = "unknown-name",
        UnknownField = "unknown-field",
        MissingField = "missing-field",
        Duplicate = "duplicate",
        ReservedName = "reserved-name",
        WrongKind = "wrong-kind",
        WrongType = "wrong-type",
        OutOfScope = "out-of-scope",
        Misplaced = "misplaced",
        Recursion = "recursion",
        BadValue = "bad-value",
        WrongGame = "wrong-game",
        RuleFailed = "rule-failed",
        ClaimFailed = "claim-failed",
        NoCharacter = "no-character",
        Ambiguous = "ambiguous",
        MissingStat = "missing-stat",
        BadStat = "bad-stat",
        WrongPoints = "wrong-points",
        UnknownTechnique = "unknown-technique",
        TooManySlots = "too-many-slots",
        TooManyCopies = "too-many-copies",
        RequirementUnmet = "requirement-unmet",
        EmptyScope = "empty-scope",
        Solver = "solver",
        BadExchange = "bad-exchange",
        BadMove = "bad-move",
    }
    warnings {
        NeverGiven = "never-given",
        Unused = "unused",
        NoEffect = "no-effect",
        ZeroDivisor = "zero-divisor",
        AmendedTwice = "amended-twice",
        SkippedProperty = "skipped-property",
        FewCases = "few-cases",
        UnreadLine = "unread-line",
        SameName = "same-name",
        Replaced = "replaced",
        Mismatch = "mismatch",
        Unjudged = "unjudged",
        Doubtful = "doubtful",
    }
    advice {
        AddsUp = "adds-up",
        HiddenWord = "hidden-word",
        SwappedSign = "swapped-sign",
    }
}

#[cfg(test)]
mod tests {
    use super::Code;

    #[test]
    fn every_code_is_documented() {
        let page = include_str!("../../docs/diagnostics.md");
        for code in Code::ALL {
            assert!(page.contains(&format!("| `{}` |", code.name())), "{code:?}");
        }
    }
}

//! Holds docs/schema.json to the types.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::json;

use super::*;
use crate::generated::assert_current;

fn define<T: JsonSchema>(command: &str, generator: &mut SchemaGenerator) {
    let schema = T::json_schema(generator);
    generator.definitions_mut().insert(command.to_owned(), schema.to_value());
}

#[test]
fn the_published_schema_is_current() {
    let generator = &mut SchemaSettings::draft2020_12().for_serialize().into_generator();
    define::<Stamped<battle::FightJson>>("fight", generator);
    define::<files::CheckJson>("check", generator);
    define::<Stamped<verification::TestJson>>("test", generator);
    define::<Stamped<roster::RosterJson>>("roster", generator);
    define::<Stamped<tournament::TournamentJson>>("tournament", generator);
    define::<Stamped<search::CounterJson>>("counter", generator);
    define::<Stamped<review::ReviewJson>>("review", generator);
    define::<Stamped<search::BalanceJson>>("balance", generator);
    define::<Stamped<search::SweepJson>>("sweep", generator);
    define::<Stamped<diff::DiffJson>>("diff", generator);
    define::<Stamped<tune::TuneJson>>("tune", generator);
    define::<Stamped<appraisal::AppraisalJson>>("appraise", generator);
    define::<Stamped<rulebook::RulebookJson>>("rulebook", generator);
    define::<files::Started>("init", generator);
    define::<files::Formatted>("fmt", generator);
    define::<Stamped<combat::ExchangeJson>>("exchange", generator);
    define::<Stamped<scene::SceneJson>>("scene", generator);
    let schema = json!({
        "$schema": generator.settings().meta_schema,
        "title": "What setsugekka prints with --format json",
        "description": "Each command's result is in $defs, under its name.",
        "$defs": generator.take_definitions(true),
    });
    assert_current("docs/schema.json", &format!("{schema:#}\n").replace("Json\"", "\""));
}

//! Makes the two stages agree again, where one of them is the game's and has changed.

use std::collections::{BTreeMap, BTreeSet};

use super::condition::Split;
use super::file::File;
use super::stage::{When, declare, split_lists};
use super::survey::{Linked, Site, split};
use super::tree::{Tree, core};
use super::values::{constant, neutral};
use crate::game::{Numeric, Stage, attribute_type};
use crate::glsl::Variable;
use crate::rewrite::respell;

const DEBUG_POINT: &str = include_str!("../../templates/port/debug_point.vsh");

/// What the game's vertex stage writes into a varying, in terms of what an older one has.
struct Recipe {
    varying: &'static str,
    value: &'static str,
    /// The attribute that the value reads.
    attribute: Option<&'static str>,
}

const RECIPES: [Recipe; 9] = [
    Recipe { varying: "vertexDistance", value: "length(Position)", attribute: Some("Position") },
    Recipe {
        varying: "sphericalVertexDistance",
        value: "length(Position)",
        attribute: Some("Position"),
    },
    Recipe {
        varying: "cylindricalVertexDistance",
        value: "max(length(Position.xz), abs(Position.y))",
        attribute: Some("Position"),
    },
    Recipe { varying: "vertexColor", value: "Color", attribute: Some("Color") },
    Recipe { varying: "vertexPerFaceColorBack", value: "vertexColor", attribute: None },
    Recipe { varying: "vertexPerFaceColorFront", value: "vertexColor", attribute: None },
    // An older stage has put the light into `vertexColor` already.
    Recipe { varying: "lightMapColor", value: "vec4(1.0)", attribute: None },
    Recipe { varying: "overlayColor", value: "vec4(1.0)", attribute: None },
    Recipe { varying: "chunkVisibility", value: "1.0", attribute: None },
];

const BY_FACE: &str = "in vec4 vertexPerFaceColorBack;\nin vec4 vertexPerFaceColorFront;\n\
    #define vertexColor (gl_FrontFacing ? vertexPerFaceColorFront : vertexPerFaceColorBack)";

pub fn declaration(storage: &str, variable: &Variable) -> String {
    let mut words = vec!["flat", "noperspective", "centroid"];
    words.retain(|word| variable.has(word));
    words.push(storage);
    format!("{} {} {};", words.join(" "), variable.full_type(), variable.name)
}

fn is_unfed(linked: &Linked, name: &str) -> bool {
    linked.fragment.input(name).is_some() && linked.vertex.output(name).is_none()
}

/// Feeds each fragment input: from the vertex stage if that is the pack's and we know how, and
/// otherwise with a neutral value.
pub fn feed(tree: &mut Tree) {
    split_lists(tree);
    let mut survey = tree.survey();
    if add_debug_points(tree, &survey) {
        survey = tree.survey();
    }
    let is_strict = tree.release.loader.backends.iter().any(|backend| backend.refuses_unsupplied());
    let (mut outputs, mut inputs) = (BTreeMap::new(), BTreeMap::new());
    for linked in &survey {
        let is_wanting =
            |input: &&Variable| is_unfed(linked, &input.name) && (is_strict || input.is_used());
        for input in linked.fragment.interface.inputs.iter().filter(is_wanting) {
            let has_recipe = RECIPES.iter().any(|recipe| recipe.varying == input.name);
            let is_shared = linked.vertex.path == core("debug_point", Stage::Vertex);
            let is_written = linked.vertex.is_own && (is_shared || (has_recipe && input.is_used()));
            match linked.fragment.site(tree, input.line) {
                Some(site) if !is_written => {
                    inputs.entry(site).or_insert((linked, input));
                }
                _ if linked.vertex.is_own => {
                    outputs.entry((&linked.vertex.path, &input.name)).or_insert((linked, input));
                }
                _ => {}
            }
        }
    }
    // The later sites of a file come first, so that the earlier ones stay where they are.
    let sites: Vec<_> = inputs
        .iter()
        .map(|(site, (_, input))| (site, at_site(tree, &survey, site, input)))
        .collect();
    for (site, programs) in sites.into_iter().rev() {
        replace_input(tree, site, inputs[site].1, &programs);
    }
    for (linked, input) in outputs.into_values() {
        add_output(tree, &survey, linked, input);
    }
    write_unwritten(tree, &survey);
}

/// From 1.21.11 the debug points share `position_color`'s fragment stage, and no define tells them
/// apart. So if that has inputs of the pack's own, they get a vertex stage that can be given those.
fn add_debug_points(tree: &mut Tree, survey: &[Linked]) -> bool {
    let path = core("debug_point", Stage::Vertex);
    let lacks_an_input = |linked: &Linked| {
        let mut inputs = linked.fragment.interface.inputs.iter();
        linked.vertex.path == path && inputs.any(|input| is_unfed(linked, &input.name))
    };
    let is_needed = tree.has(&core("position_color", Stage::Vertex))
        && !tree.has(&path)
        && survey.iter().any(lacks_an_input);
    if is_needed {
        tree.files.insert(path, File::new(respell(DEBUG_POINT, tree.release.loader)));
    }
    is_needed
}

fn is_unwritten(linked: &Linked, name: &str) -> bool {
    linked.vertex.output(name).is_some_and(|output| !output.is_written)
        && linked.fragment.input(name).is_some_and(Variable::is_used)
}

/// macOS does not link an output that is read and never written.
fn write_unwritten(tree: &mut Tree, survey: &[Linked]) {
    let mut done = BTreeSet::new();
    for linked in survey.iter().filter(|linked| linked.vertex.is_own) {
        for output in &linked.vertex.interface.outputs {
            if is_unwritten(linked, &output.name)
                && output.length.is_none()
                && done.insert((&linked.vertex.path, &output.name))
            {
                write_first(tree, survey, linked, output);
            }
        }
    }
}

fn write_first(tree: &mut Tree, survey: &[Linked], linked: &Linked, output: &Variable) {
    let name = &output.name;
    let mut declaring = split(survey, &linked.vertex, |other| is_unwritten(other, name));
    declaring.no = split(survey, &linked.vertex, |other| other.vertex.output(name).is_some()).no;
    if Numeric::named(&output.ty).is_some()
        && let Some(condition) = declaring.condition()
    {
        let line = condition.around(&format!("{name} = {};", neutral(name, &output.ty)));
        tree.extend_main(&linked.vertex.path, When::First, &line);
    }
}

/// The programs in which `site` declares the fragment stage's `input`.
fn at_site<'a>(
    tree: &Tree,
    survey: &'a [Linked],
    site: &Site,
    input: &Variable,
) -> Vec<&'a Linked> {
    let declares = |linked: &&Linked| {
        let declared = linked.fragment.input(&input.name);
        declared.and_then(|input| linked.fragment.site(tree, input.line)).as_ref() == Some(site)
    };
    survey.iter().filter(declares).collect()
}

fn replace_input(tree: &mut Tree, site: &Site, input: &Variable, programs: &[&Linked]) {
    let (name, mut fed) = (&input.name, Split::default());
    for linked in programs {
        fed.add(linked.flags.clone(), !is_unfed(linked, name));
    }
    let unfed = || programs.iter().filter(|linked| is_unfed(linked, name));
    let is_mentioned = unfed().any(|linked| linked.fragment.model.mentions(name).next().is_some());
    let is_by_face =
        unfed().all(|linked| linked.vertex.output("vertexPerFaceColorFront").is_some());
    let otherwise = match name.as_str() {
        _ if !is_mentioned => String::new(),
        "vertexColor" if is_by_face => BY_FACE.into(),
        _ if input.length.is_some() => format!("{} {name};", input.full_type()),
        _ => constant(name, &input.ty),
    };
    let is_read = unfed().any(|linked| linked.fragment.input(name).is_some_and(Variable::is_used));
    if is_read && RECIPES.iter().all(|recipe| recipe.varying != name) {
        let change = format!("the vertex shader does not write `{name}`, so it is now 0");
        tree.flag(
            &site.path,
            &[name],
            &change,
            "add a vertex shader of your own, and write it there",
        );
    }
    let Some(condition) = fed.condition() else { return };
    tree.edit(&site.path, |rewrite| {
        if let Some(declared) =
            rewrite.model.definition(site.token).filter(|declared| declared.name == *name)
        {
            condition.keep(rewrite, declared.statement.clone(), &otherwise);
        }
    });
}

fn add_output(tree: &mut Tree, survey: &[Linked], linked: &Linked, input: &Variable) {
    let (name, vertex) = (&input.name, &linked.vertex);
    let mut wanting = split(survey, vertex, |other| is_unfed(other, name));
    // Where the defines cannot tell, an output that nothing reads does less harm than a missing one.
    wanting.no.retain(|flags| !wanting.yes.contains(flags));
    let Some(condition) = wanting.condition() else { return };
    let can_make = |recipe: &&Recipe| match recipe.attribute {
        Some(attribute) => linked.program.pipeline.attributes.has(attribute),
        None => !recipe.value.starts_with("vertex") || vertex.model.global(recipe.value).is_some(),
    };
    let recipe = RECIPES.iter().filter(can_make).find(|recipe| recipe.varying == name);
    let mut lines = declaration("out", input);
    if let Some(attribute) = recipe.and_then(|recipe| recipe.attribute)
        && !tree.declares(&tree.closure(&vertex.path), attribute)
    {
        lines = format!("in {} {attribute};\n{lines}", attribute_type(attribute));
    }
    if recipe.is_none() {
        let change =
            format!("the game's fragment shader reads `{name}`, which this shader does not write");
        tree.flag(&vertex.path, &[], &change, "it now gets a fixed value: work out the right one");
    }
    let value = recipe.map_or_else(|| neutral(name, &input.ty), |recipe| recipe.value.into());
    tree.edit(&vertex.path, |rewrite| declare(rewrite, &condition.around(&lines)));
    tree.extend_main(&vertex.path, When::Last, &condition.around(&format!("{name} = {value};")));
}

/// The game's vertex stage now hands on the light by itself, so a lone fragment stage has to
/// multiply it in.
pub fn take_in_light(tree: &mut Tree) {
    let survey = tree.survey();
    let is_unlit = |linked: &&Linked| {
        !linked.vertex.is_own
            && linked.vertex.output("lightMapColor").is_some()
            && linked.fragment.input("lightMapColor").is_none()
            && !linked.flags.contains("EMISSIVE")
            && ["entity", "item"].iter().any(|name| linked.program.is_called(name))
            && (linked.program.is_called("item") || tree.release.loader.program_json.is_some())
    };
    let paths: BTreeSet<&String> =
        survey.iter().filter(is_unlit).map(|linked| &linked.fragment.path).collect();
    for path in paths {
        tree.edit(path, |rewrite| {
            let model = rewrite.model;
            let Some(input) = model.global("vertexColor") else { return };
            rewrite.insert_below(input.statement.clone(), "in vec4 lightMapColor;");
            rewrite.replace_uses("vertexColor", "(vertexColor * lightMapColor)");
        });
    }
}

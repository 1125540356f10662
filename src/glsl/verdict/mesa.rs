//! Where Mesa's OpenGL drivers are stricter than glslang, or look functions up in another way.
//! Each was tried on Mesa 22.3.

use std::collections::{HashMap, HashSet};

use super::built_in;
use super::draft::Draft;
use super::objection::{Detail, Objection, Who};
use crate::glsl::compiler::{Answer, Failure};
use crate::glsl::model::{Declaration, Interface, Kind, Model, Reference};
use crate::glsl::preprocess::PACK_420;
use crate::{Diagnostic, Rule};

/// Longer selectors of a `switch` are not compared with their labels.
const MAX_SELECTOR: usize = 64;
/// The one function of GLSL 400 that glslang offers to earlier versions unasked.
const QUERY_LOD: &str = "textureQueryLod";

/// `answer` is glslang's to the text of `draft`.
pub fn objections(
    mut draft: Draft,
    answer: &Answer,
    interface: &Interface,
    version: u32,
) -> Result<Vec<Objection>, Failure> {
    let model = draft.model;
    let has_extension = |name: &str| interface.extensions.iter().any(|known| known.name == name);
    let mut found = directives(model, interface, draft.job.is_vertex);
    found.extend(reserved_names(model));
    found.extend(functions(model));
    found.extend(uncalled_functions(model));
    found.extend(precise_booleans(model));
    if version < 400
        && !has_extension("GL_ARB_texture_query_lod")
        && model.global(QUERY_LOD).is_none()
    {
        let error = Rule::DriverCompile.error(format!("GLSL {version} has no `{QUERY_LOD}`"));
        found
            .extend(model.calls_of(QUERY_LOD).next().map(|call| refusal(error, model, call.token)));
    }
    if version < 420 && !has_extension(PACK_420) {
        found.extend(repeated_layouts(model));
    }
    let hiders = rename_hiders(&mut draft);
    let labels = compare_labels(&mut draft, &mut found);
    let probed = (!hiders.is_empty() || !labels.is_empty()).then(|| draft.compile()).transpose()?;
    let answer = probed.as_ref().unwrap_or(answer);

    for error in &answer.errors {
        let Some(token) = error.line.map(|line| model.token_on_line(line)) else { continue };
        if let Some(&label) = labels.get(&token) {
            let error = Rule::DriverCompile
                .error("this label's type is not that of the `switch`")
                .hint("write `1u` for a `uint` and `1` for an `int`");
            found.push(refusal(error, model, label));
            continue;
        }
        // An error about a call's result may come at the start of its statement.
        let named = error.subject.strip_suffix(HIDER);
        let end =
            (token..model.tokens().end).find(|&end| named.is_some() || model.word(end) == ";");
        let earlier = &model.calls[..model.calls.partition_point(|call| Some(call.token) <= end)];
        let hidden = earlier.iter().rev().find_map(|call| {
            let hider = hiders.get(model.word(call.token)).filter(|own| own.token < call.token)?;
            named.is_none_or(|name| name == hider.name).then_some((call.token, hider))
        });
        if let Some((call, Declaration { name, token: own, .. })) = hidden {
            let error = Rule::DriverCompile
                .error(format!("your own `{name}` hides GLSL's, and does not suit this call"))
                .hint("give your function another name");
            let line = model.line(*own);
            let detail = Detail::Mention { name: name.clone(), line, text: "declared" };
            found.push(refusal(error, model, call).with(detail));
        }
    }
    let conversions = answer.warnings.iter().filter(|warning| warning.subject == "return");
    for line in conversions.filter(|_| !has_extension(PACK_420)).filter_map(|warning| warning.line)
    {
        let error = Rule::DriverCompile
            .error("this value's type is not the one that the function returns")
            .hint("write `1.0` for a `float`, or convert the value, as in `float(x)`");
        found.push(Objection::new(error, line, Who::Mesa));
    }
    Ok(found)
}

/// For a text that glslang refuses only because it still sees the built-in functions that the
/// shader's own hide: the answer without them, and the objections that are left.
pub fn passes_by_hiding(draft: &mut Draft) -> Result<Option<(Answer, Vec<Objection>)>, Failure> {
    let Some(hider) = rename_hiders(draft).into_values().min_by_key(|hider| hider.token) else {
        return Ok(None);
    };
    let (answer, mut objections) = draft.settle(draft.compile()?, true)?;
    let warning = Rule::DriverCompile
        .warning(format!("your own `{}` clashes with GLSL's", hider.name))
        .hint("give your function another name");
    objections.push(Objection::new(warning, draft.model.line(hider.token), Who::AllButMesa));
    Ok(Some((answer, objections)).filter(|(_, all)| !all.iter().any(Objection::is_final)))
}

fn refusal(error: Diagnostic, model: &Model, token: usize) -> Objection {
    Objection::new(error, model.line(token), Who::Mesa)
}

fn directives(model: &Model, interface: &Interface, is_vertex: bool) -> Vec<Objection> {
    let mut found = Vec::new();
    // The game asks for a core context (`Window`).
    if model.words(0..4).eq(["#", "version", model.word(2), "compatibility"]) {
        let error = Rule::DriverCompile.error("the game's OpenGL has no compatibility profile");
        found.push(refusal(error.hint("remove `compatibility`"), model, 0));
    }
    for start in model.directives.iter().map(|directive| directive.tokens.start) {
        if !is_vertex && model.words(start + 1..start + 4).eq(["pragma", "STDGL", "invariant"]) {
            let error = Rule::DriverCompile.error("this `#pragma` is for vertex shaders only");
            found.push(refusal(error, model, start));
        }
    }
    for extension in interface.extensions.iter().filter(|extension| extension.follows_code) {
        let error = Rule::Extension
            .error("an `#extension` may not follow code")
            .hint("move it to just after `#version`, above the imports");
        found.push(Objection::new(error, extension.line, Who::Mesa));
    }
    found
}

fn reserved_names(model: &Model) -> impl Iterator<Item = Objection> {
    let is_reserved = |name: &str| {
        let image = name.trim_start_matches(['i', 'u']).strip_prefix("mage").unwrap_or_default();
        let matrix = name.strip_prefix("dmat").unwrap_or_default().as_bytes();
        matches!(name, "packed" | "row_major")
            || matches!(image, "2DMS" | "2DMSArray" | "CubeArray")
            || matches!(image, "1DShadow" | "2DShadow" | "1DArrayShadow" | "2DArrayShadow")
            || matches!(matrix, [b'2'..=b'4'] | [b'2'..=b'4', b'x', b'2'..=b'4'])
    };
    model.declarations.iter().filter(move |known| is_reserved(&known.name)).map(|known| {
        let error = Rule::DriverCompile.error(format!("`{}` is a reserved word", known.name));
        refusal(error.hint("choose another name"), model, known.token)
    })
}

/// glslang lets a prototype stand anywhere, and asks for a body only where `main` leads to a call.
fn functions(model: &Model) -> Vec<Objection> {
    let all = || model.declarations.iter().filter(|known| known.kind == Kind::Function);
    let mut prototypes = all().filter(|function| function.body.is_none()).peekable();
    if prototypes.peek().is_none() {
        return Vec::new();
    }
    let defined = all().filter(|function| function.body.is_some());
    let defined: HashSet<&str> = defined.map(|function| function.name.as_str()).collect();
    let called: HashSet<&str> = model.calls.iter().map(|call| model.word(call.token)).collect();
    let objection = |Declaration { name, token, is_global, .. }: &Declaration| {
        let message = if !is_global {
            "a function cannot be declared inside another".into()
        } else if called.contains(&**name)
            && !defined.contains(&**name)
            && !built_in::is_function(name)
        {
            format!("the function `{name}` is called, and has no body")
        } else {
            return None;
        };
        Some(refusal(Rule::DriverCompile.error(message), model, *token))
    };
    prototypes.filter_map(objection).collect()
}

/// glslang lets a function's name stand for nothing where no value is needed, as in `tint;`.
fn uncalled_functions(model: &Model) -> impl Iterator<Item = Objection> {
    let is_uncalled = |reference: &&Reference| {
        reference.target.is_some_and(|target| model[target].kind == Kind::Function)
            && model.word(reference.token + 1) != "("
            // A condition may declare a variable of that name, as in `while (bool tint = true)`.
            && model.word_before(reference.token) != "bool"
    };
    model.references.iter().filter(is_uncalled).map(|reference| {
        let name = model.word(reference.token);
        let error = Rule::DriverCompile
            .error(format!("`{name}` is a function, but it is not called"))
            .hint(format!("write `{name}()`, with its arguments between the brackets"));
        refusal(error, model, reference.token)
    })
}

fn precise_booleans(model: &Model) -> impl Iterator<Item = Objection> {
    let booleans = model
        .declarations
        .iter()
        .filter(|known| known.ty == "bool" || known.ty.starts_with("bvec"));
    booleans.filter_map(|known| {
        let precision =
            ["lowp", "mediump", "highp"].iter().find_map(|word| model.qualifier(known, word))?;
        Some(refusal(Rule::DriverCompile.error("a `bool` has no precision"), model, precision))
    })
}

fn repeated_layouts(model: &Model) -> impl Iterator<Item = Objection> {
    let blocks = model.globals().filter(|global| global.kind == Kind::Block);
    blocks.filter_map(|block| {
        let second =
            block.qualifiers.clone().filter(|&token| model.word(token) == "layout").nth(1)?;
        let error = Rule::DriverCompile.error("a declaration takes only one `layout`");
        Some(refusal(error.hint("join them with a comma"), model, second))
    })
}

/// What is put after the name of a function that hides a built-in one.
const HIDER: &str = "_of_the_shader";

/// Once a shader declares a function, Mesa sees no built-in one of that name. Under another name,
/// glslang sees none either. Gives the first declaration of each.
fn rename_hiders<'a>(draft: &mut Draft<'a>) -> HashMap<&'a str, &'a Declaration> {
    let model = draft.model;
    let mut hiders = HashMap::new();
    for function in model.globals().filter(|global| global.kind == Kind::Function) {
        if built_in::is_function(&function.name) {
            hiders.entry(function.name.as_str()).or_insert(function);
            draft.replace(function.token, format!("{}{HIDER}", function.name));
        }
    }
    for call in model.calls.iter().filter(|call| model.word_before(call.token) != ".") {
        if let Some(hider) = hiders.get(model.word(call.token)).filter(|own| own.token < call.token)
        {
            draft.replace(call.token, format!("{}{HIDER}", hider.name));
        }
    }
    hiders
}

/// Mesa wants a label to have the selector's type wherever `==` does, so each label is followed by
/// that comparison. Gives the first token of each label by that of its colon.
fn compare_labels(draft: &mut Draft, found: &mut Vec<Objection>) -> HashMap<usize, usize> {
    let model = draft.model;
    let mut labels = HashMap::new();
    if !model.text().contains("\nswitch\n") {
        return labels;
    }
    let line_of = |tokens| model.words(tokens).collect::<Vec<_>>().join(" ");
    for switch in model.tokens().filter(|&token| model.word(token) == "switch") {
        let Some(opener) = model.partner(switch + 1).map(|closer| closer + 1) else { continue };
        let (selector, mut at) = (switch + 1..opener, opener + 1);
        if !matches!(model.word(at), "case" | "default" | "}") {
            let error = Rule::DriverCompile.error("a `switch` has to start with a label");
            found.push(refusal(error.hint("move this above the `switch`"), model, at));
        }
        let end = model.partner(opener).filter(|_| selector.len() <= MAX_SELECTOR).unwrap_or(at);
        while at < end {
            if model.word(at) == "case"
                && let Some(colon) = (at..end).find(|&token| matches!(model.word(token), ":" | "?"))
                && model.word(colon) == ":"
            {
                let (left, right) = (line_of(selector.clone()), line_of(at + 1..colon));
                draft.replace(colon, format!(": {left} == ({right});"));
                labels.insert(colon, at + 1);
            }
            at = model.after(at);
        }
    }
    labels
}

//! Our templates, and how each release's shaders name an include.

use include_dir::{Dir, include_dir};

use crate::game::Release;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/sky");

/// The text of a file in `templates/sky`.
pub fn template(path: &str) -> &'static str {
    let text = TEMPLATES.get_file(path).and_then(|file| file.contents_utf8());
    text.expect("the template is built in")
}

/// Where one of our includes lies. Imports had no namespaces at first.
pub fn include_path(release: &Release, name: &str) -> String {
    if release.loader.imports.take_namespaces {
        format!("assets/skywright/shaders/include/{name}.glsl")
    } else {
        format!("assets/minecraft/shaders/include/skywright/{name}.glsl")
    }
}

/// The line that imports an include of `namespace`, which is `minecraft` or `skywright`.
pub fn import(release: &Release, namespace: &str, name: &str) -> String {
    let directive = release.loader.dialect.directive();
    if release.loader.imports.take_namespaces {
        format!("{directive} <{namespace}:{name}.glsl>\n")
    } else if namespace == "minecraft" {
        format!("{directive} <{name}.glsl>\n")
    } else {
        format!("{directive} <{namespace}/{name}.glsl>\n")
    }
}

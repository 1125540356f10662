//! The parsers that we wrote, fed with shuffled pieces of their own languages. None may panic.
//!
//! `PROPTEST_CASES=3000 cargo test fuzz` looks further.

use proptest::prelude::*;
use skywright::check::format::Format;
use skywright::check::{Options, check};
use skywright::pack::Pack;
use skywright::{cubemap, project};

use crate::support::*;

/// Up to `most` of the pieces, which are given with `|` between them.
fn soup(pieces: &'static str, most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces.split('|').collect::<Vec<_>>()), 0..most)
        .prop_map(|words| words.concat())
}

const GLSL: &str = "\n|\n|\n|\r\n| | |\\\n|//|/*|*/|#|##|é|\u{feff}|\0|\"|<|>|(|)|,|;|{|}|[|]|=|.|-|1|2.0|a|b|A|A(|main\
    |\n#version 330\n|\n#version 99999999999\n|\n#moj_import |\n#include |<a.glsl>|\"../include/a.glsl\"|<fog.glsl>|\n#define A|\n#define A(a, b) |\n#undef A\n\
    |\n#if |defined |\n#ifdef A\n|\n#elif |\n#else\n|\n#endif\n|\n#line |\n#extension |in |out |flat |uniform |const |struct |layout(location = 1) |layout(|float |vec4 |mat3 |sampler2D |void ";

const DECLARATIONS: &str = "in |out |flat |uniform |const |layout(location = 1) |layout(std140) |invariant |highp |float a;|vec4 b[2];|mat3[2] c, d;|int e = 3;|int f[] = int[](1, 2);\
    |sampler2D Sampler0;|Fog { vec4 FogColor; };|B { float g[4000000]; } h[2];|struct S { float i; } j;|struct { int k; } l;|precision highp float;|;|gl_Position;|void m();|float n(float o[2]) { return o[0]; }";

const META: &str = r#""min_format": 75,|"max_format": [97, 1],|"min_format": [],|"max_format": -1,|"max_format": 1e99,|"pack_format": 46,|"formats": [18, 64],|"supported_formats": {"min_inclusive": 3},|"supported_formats": [],|"directory": "a",|"directory": "../é",|"directory": 7,|"path": "(",|"namespace": "mine",|"path": "fog","#;

const PROPERTIES: &str = "\n|\n|\r\n|=|:| |\\|\\u00|#|é|-|(|)|0|1|24|18:00|6:00|99999999999|nan|1e99|./|~/|..|sky1.png|\nsource=|\nstartFadeIn=|\nendFadeIn=|\nendFadeOut=|\nspeed=|\naxis=|\nheights=|\ndays=|\ndaysLoop=|\nweather=|\nbiomes=|\nblend=";

fn survives(pack: Pack) {
    let options = Options {
        releases: [release("26.2"), release("26.3")].into_iter().collect(),
        ..Options::default()
    };
    let report = check(&[pack], &options);
    for format in [Format::Human, Format::Sarif, Format::Github] {
        assert!(!report.format(format, false).contains('\0'));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn imports_and_directives(start in soup("#version 330\n", 3), stage in soup(GLSL, 24), include in soup(GLSL, 12)) {
        survives(pack_of(&[("shaders/core/stars.fsh", &(start + &stage)), ("shaders/include/a.glsl", &include)]));
    }

    #[test]
    fn declarations(vertex in soup(DECLARATIONS, 5), fragment in soup(DECLARATIONS, 5)) {
        let [vertex, fragment] = [vertex, fragment].map(|code| format!("#version 410\n{code};\nvoid main() {{}}"));
        survives(pack_of(&[("shaders/core/sky.vsh", &vertex), ("shaders/core/sky.fsh", &fragment)]));
    }

    #[test]
    fn pack_metadata(keys in [soup(META, 5), soup(META, 5), soup(META, 5), soup(META, 3)]) {
        let [pack_keys, first, second, filter] = keys.map(|keys| format!(r#"{{{keys}"description": ""}}"#));
        let mut pack = Pack::default();
        pack.insert("pack.mcmeta", format!(r#"{{"pack": {pack_keys}, "overlays": {{"entries": [{first}, {second}]}}, "filter": {{"block": [{filter}]}}}}"#));
        survives(pack);
    }

    #[test]
    fn paths_in_a_pack(paths in prop::collection::vec(soup("assets/|assets/minecraft/|shaders/|core/|post_effect/|atlases/|textures/environment/celestial/|/|\\|..|é|A|sky|.vsh|.glsl|.json|.png", 6), 1..5)) {
        let mut pack = pack_of(&[]);
        paths.into_iter().for_each(|path| pack.insert(path, "{}"));
        survives(pack);
    }

    #[test]
    fn optifine_properties(text in soup(PROPERTIES, 24)) {
        let folder = Folder::empty();
        folder.flat("world0/sky1.png", [1; 4]);
        folder.write("world0/sky1.properties", text);
        if let Ok(opened) = project::open(&[folder.path("")]) {
            // Whatever converts can be written out and read back.
            folder.write("skywright.toml", opened.to_toml(&folder.path("")).unwrap());
            prop_assert_eq!(project::open(&[folder.path("")]).unwrap().project, opened.project);
        }
    }

    #[test]
    fn image_names(names in prop::collection::vec(soup("north|east|south|west|up|dn|px|+x|-y|ft|0|1|5|_| |é|İ|sky", 4), 1..9)) {
        let folder = Folder::empty();
        names.iter().for_each(|name| folder.flat(&format!("a{name}.png"), [1; 4]));
        prop_assert!(cubemap::list_sets(&folder.path("")).unwrap().len() <= names.len());
    }
}

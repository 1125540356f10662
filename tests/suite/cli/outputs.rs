//! What a command may replace, and what is left when it fails.

use std::fs::{self, File};
use std::io::Write;

use skywright::pack::Pack;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::support::*;

const CONFIG: &str = "assets/minecraft/shaders/include/skybox_config.glsl";

fn dated() -> SimpleFileOptions {
    let date = DateTime::from_date_and_time(2026, 5, 4, 3, 2, 0).unwrap();
    SimpleFileOptions::default().last_modified_time(date)
}

fn undated() -> SimpleFileOptions {
    SimpleFileOptions::default().last_modified_time(DateTime::default())
}

fn add_to_zip(folder: &Folder, zip: &str, name: &str, options: SimpleFileOptions) {
    let file = File::options().read(true).write(true).open(folder.path(zip)).unwrap();
    let mut writer = ZipWriter::new_append(file).unwrap();
    writer.start_file(name, options).unwrap();
    writer.write_all(b"mine").unwrap();
    writer.finish().unwrap();
}

#[cfg(unix)]
#[test]
fn an_old_output_survives_a_full_disk_and_a_kill() {
    let folder = Folder::with_faces(256);
    folder.run("build faces -o sky.zip").succeeds();
    folder.run("build faces -o sky --game 26.3").succeeds();
    let outputs = || ["sky.zip", "sky/.skywright-files.json"].map(|name| folder.read(name));
    let old = outputs();
    for output in ["sky.zip", "sky"] {
        // Past this size a write fails or, unless the signal is ignored, kills the process.
        let limited =
            format!("ulimit -f 64; exec $0 build faces --heading 9 --face-size 250 -o {output}");
        let ran = folder.shell(&format!("trap '' XFSZ; {limited}"));
        assert_eq!(
            (ran.code, ran.err),
            (1, format!("error: cannot write `{output}`: file too large\n"))
        );
        assert_eq!(folder.shell(&limited).code, -1);
    }
    assert!(outputs() == old);
    assert!(skywright::pack::Overwrite::Untouched.permit(&folder.path("sky")).is_ok());
    assert!(folder.path("sky/assets/skywright/textures/sky/sheet.png").exists());
}

#[test]
fn an_old_output_survives_bad_input() {
    let folder = Folder::with_faces(64);
    folder.run("build faces -o sky.zip --game 26.3").succeeds();
    let old = folder.read("sky.zip");
    folder.run("build faces --sun kep").fails_with("is `keep`, `hide` or a picture");
    folder.run("build faces -o missing/sky.zip").fails_with("there is no folder `missing`");
    folder.write("faces/east.png", &folder.read("faces/east.png")[..900]);
    folder.run("build faces -o sky.zip").fails_with("faces/east.png`: the file is truncated");
    assert!(folder.read("sky.zip") == old);
}

#[test]
fn nothing_is_overwritten_that_skywright_did_not_write() {
    let folder = Folder::with_faces(8);
    Pack::open(&folder.path("faces")).unwrap().write(&folder.path("faces-sky.zip")).unwrap();
    folder.write("notes/keep.txt", "mine");
    folder.run("build faces -o faces").fails_with("would replace the input");
    folder.run("build faces -o .").fails_with("would replace the input");
    folder.run("build faces-sky.zip -o faces-sky.zip").fails_with("would replace the input");
    folder.run("render faces -o faces/top.png").fails_with("would replace the input");
    folder.run("build faces -o notes").fails_with("Skywright did not write `keep.txt`");
    folder.run("build faces").fails_with("Skywright did not write it");
    for _ in 0..2 {
        folder.run("build faces -o faces/built").succeeds();
    }
    folder.write("faces/built/assets/minecraft/shaders/include/skybox_config.glsl", "edited");
    folder.run("build faces -o faces/built").fails_with("was edited after it was built");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let folder = Folder::with_faces(8);
    for command in ["build faces", "check faces-sky.zip", "completions zsh"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::of(folder.skywright(command).stdout(writer));
        assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{command}");
    }
}

#[test]
fn a_zip_is_replaced_only_while_it_is_as_it_was_written() {
    let folder = Folder::with_faces(8);
    for (options, cause) in [
        (dated(), "`notes.txt` was added or edited after it was built"),
        (undated(), "it was changed after it was built"),
    ] {
        folder.run("build faces -o sky.zip --force").succeeds();
        folder.run("build faces -o sky.zip --heading 5").succeeds();
        add_to_zip(&folder, "sky.zip", "notes.txt", options);
        let edited = folder.read("sky.zip");
        folder.run("build faces -o sky.zip").fails_with(cause);
        assert!(folder.read("sky.zip") == edited);
    }
}

#[test]
fn a_strangers_zip_is_kept_and_so_nothing_is_written() {
    let folder = Folder::with_faces(8);
    write_zip(&folder, "sky-datapack.zip", &[("pack.mcmeta", b"{}")]);
    folder.write("text.zip", "not a zip at all");
    folder.run("build faces -o sky-datapack.zip").fails_with("Skywright did not write it");
    folder.run("build faces -o text.zip").fails_with("Skywright did not write it");
    folder.run("build faces -o sky.zip --datapack").fails_with("Skywright did not write it");
    assert!(!folder.path("sky.zip").exists());
}

#[test]
fn a_zip_of_the_first_version_is_replaced_unless_it_was_changed() {
    let folder = Folder::with_faces(8);
    let first_version = |edited: &str| {
        let mut zip = ZipWriter::new(File::create(folder.path("sky.zip")).unwrap());
        for name in [
            "1.21.11-26.2/assets/minecraft/shaders/core/sky.vsh",
            CONFIG,
            "assets/skywright/textures/sky/sheet.png",
            "pack.mcmeta",
        ] {
            zip.start_file(name, if name == edited { dated() } else { undated() }).unwrap();
        }
        zip.finish().unwrap();
    };
    first_version(CONFIG);
    folder.run("build faces -o sky.zip").fails_with("skybox_config.glsl` was added or edited");
    first_version("");
    add_to_zip(&folder, "sky.zip", "readme.txt", undated());
    folder.run("build faces -o sky.zip").fails_with("`readme.txt` was added or edited");
    first_version("");
    folder.run("build faces -o sky.zip").succeeds();
}

#[test]
fn force_replaces_any_pack_but_no_input_and_no_other_folder() {
    let folder = Folder::with_faces(8);
    folder.write("theirs/pack.mcmeta", "{}");
    folder.write("theirs/old.txt", "");
    folder.run("build faces -o theirs").fails_with("`--force`");
    folder.run("build faces -o theirs --force").succeeds();
    assert!(!folder.path("theirs/old.txt").exists());

    folder.write("resourcepacks/favourite.zip", "");
    folder.run("build faces -o resourcepacks --force").fails_with("it is not a pack");
    folder.write("theirs/.git/HEAD", "");
    folder.run("build faces -o theirs --force").fails_with("it holds a git repository");
    folder.run("build faces -o faces --force").fails_with("would replace the input");
}

#[test]
fn the_working_directory_is_never_replaced() {
    let folder = Folder::with_faces(8);
    fs::create_dir_all(folder.path("out/inner")).unwrap();
    for output in [".", "..", "../inner --force"] {
        let ran = folder.run_in("out/inner", &format!("build ../../faces -o {output}"));
        ran.fails_with("the command is running inside it");
    }
}

#[test]
fn a_rebuilt_folder_leaves_nothing_beside_it() {
    let folder = Folder::with_faces(8);
    folder.run("build faces -o sky --stars hide").succeeds();
    folder.run("build faces -o sky --heading 90").succeeds();
    folder.run("build faces -o fresh --heading 90").succeeds();
    let receipts =
        ["sky", "fresh"].map(|name| folder.read(&format!("{name}/.skywright-files.json")));
    assert!(receipts[0] == receipts[1]);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_cannot_be_written_fails_every_command() {
    let folder = Folder::with_faces(8);
    for command in [
        "build faces -o sky.zip",
        "check sky.zip",
        "check sky.zip --format json",
        "render sky.zip -o shot.png --size 8x8",
        "init faces",
        "completions bash",
        "--help",
    ] {
        let full_disk = File::options().write(true).open("/dev/full").unwrap();
        Ran::of(folder.skywright(command).stdout(full_disk)).fails_with("cannot write the report");
    }
}

#[test]
fn an_input_that_is_not_used_is_named() {
    let folder = Folder::with_faces(8);
    folder.flat("sheet.png", [9; 4]);
    folder.write("notes.txt", "");
    folder.run("build sheet.png faces").fails_with("cannot use `faces`");
    let faces = crate::oracle::FACES.map(|name| format!("faces/{name}.png")).join(" ");
    for (used, unused) in [(faces.as_str(), "sheet.png"), ("sheet.png", "notes.txt")] {
        for command in ["build -o sky.zip", "render -o shot.png --size 8x8"] {
            let ran = folder.run(&format!("{command} {used} {unused}"));
            assert!(ran.err.contains(&format!("`{unused}` is not used")), "{}", ran.err);
            assert_eq!(ran.err.matches("is not used").count(), 1);
        }
    }
}

#[cfg(unix)]
#[test]
fn init_writes_paths_that_lead_to_the_same_files_from_anywhere() {
    let folder = Folder::empty();
    folder.flat("work/sky.png", [1, 2, 3, 255]);
    folder.flat("sky.png", [200, 2, 3, 255]);
    fs::create_dir_all(folder.path("far/away")).unwrap();
    std::os::unix::fs::symlink("../far/away", folder.path("work/link")).unwrap();
    let meant = folder.path("work/sky.png").canonicalize().unwrap();
    for file in ["../up.toml", "../far/over.toml", "link/in.toml", "link/../past.toml"] {
        folder.run_in("work", &format!("init sky.png -o {file}")).succeeds();
        let project = skywright::project::Project::read(&folder.path("work").join(file)).unwrap();
        assert_eq!(project.inputs()[0].canonicalize().unwrap(), meant, "{file}");
    }
}

/// A zip as another program writes it, with any names.
pub fn write_zip(folder: &Folder, path: &str, files: &[(&str, &[u8])]) {
    let mut zip = ZipWriter::new(File::create(folder.place(path)).unwrap());
    for (name, bytes) in files {
        zip.start_file(*name, dated()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

/// `sha1sum` gives the second opinion.
#[cfg(target_os = "linux")]
#[test]
fn each_zip_is_followed_by_its_sha_1_and_on_request_by_a_servers_lines() {
    let folder = Folder::with_faces(8);
    let options = "--game 26.2 --datapack --server-properties https://example.org/sky.zip";
    let report = folder.run(&format!("build faces -o sky.zip {options}")).succeeds();
    let [pack, datapack] = ["sky.zip", "sky-datapack.zip"]
        .map(|name| folder.shell(&format!("sha1sum {name}")).succeeds()[..40].to_owned());
    assert!(
        report.contains(&format!("SHA-1 {pack}")) && report.contains(&format!("SHA-1 {datapack}"))
    );
    let lines = format!("\nresource-pack=https://example.org/sky.zip\nresource-pack-sha1={pack}\n");
    assert!(report.contains(&lines), "{report}");
    folder.run(&format!("build faces -o sky {options}")).fails_with("a server can send only a zip");
}

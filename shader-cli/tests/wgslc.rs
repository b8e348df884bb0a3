//! Runs `wgslc` as a user or a build system would.

use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use test_support::spirv::assert_valid;

const KERNEL: &str = "override width: u32;
/// What is simulated.
struct Particle { position: vec3f, tint: vec3f, mass: f32, basis: mat2x3f, age: u32 }
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;
@compute @workgroup_size(width)
fn step(@builtin(global_invocation_id) id: vec3u) { particles[id.x].age += 1; }
";
const TYPO: &str = "fn f() {\n\tlet x = 1;\n\tlet y = z;\n}\n";

struct Folder(tempfile::TempDir);

struct Outcome {
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn words(&self, name: &str) -> Vec<u32> {
        let bytes = fs::read(self.path(name)).unwrap();
        bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
    }

    /// Arguments are split at spaces, `~` stands for a space in one, and `<file` is standard input.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wgslc"));
        command.current_dir(&self.0).env_remove("CLICOLOR_FORCE").stdin(Stdio::null());
        for word in line.split_whitespace() {
            match word.strip_prefix('<') {
                Some(input) => command.stdin(fs::File::open(self.path(input)).unwrap()),
                None => command.arg(word.replace('~', " ")),
            };
        }
        command
    }

    /// Runs a command line and checks its exit status.
    #[track_caller]
    fn run(&self, status: i32, line: &str) -> Outcome {
        let output = self.command(line).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let outcome = Outcome { stdout: text(&output.stdout), stderr: text(&output.stderr) };
        assert_eq!(output.status.code(), Some(status), "wgslc {line}\n{}", outcome.stderr);
        outcome
    }

    #[track_caller]
    fn fails(&self, status: i32, line: &str, message: &str) {
        let Outcome { stdout, stderr } = self.run(status, line);
        assert!(stderr.contains(message) && stdout.is_empty(), "wgslc {line}\n{stderr}");
    }
}

#[test]
fn check_reports_every_file() {
    let folder = Folder::with(&[("good.wgsl", KERNEL), ("a.wgsl", TYPO), ("b.wgsl", TYPO)]);
    let quiet = folder.run(0, "check good.wgsl");
    assert_eq!(quiet.stdout + &quiet.stderr, "");
    let stderr = folder.run(1, "check a.wgsl gone.wgsl b.wgsl good.wgsl").stderr;
    for part in ["--> a.wgsl:3:10", "cannot read `gone.wgsl`", "--> b.wgsl:3:10"] {
        assert!(stderr.contains(part), "{stderr}");
    }
    assert!(!stderr.contains('\x1b'));
    folder.fails(1, "check a.wgsl --color always", "\x1b[");
    folder.fails(1, "check - <a.wgsl --message-format short", "<stdin>:3:10: error: ");
    let message: Value =
        serde_json::from_str(&folder.run(1, "check a.wgsl --message-format json").stderr).unwrap();
    let place = &message["primary"];
    assert_eq!(
        json!([place["file"], place["line"], place["column"], place["end_column"]]),
        json!(["a.wgsl", 3, 10, 11])
    );
}

#[test]
fn usage_errors_exit_with_two() {
    let folder = Folder::with(&[("a.wgsl", KERNEL)]);
    for line in [
        "",
        "check",
        "frobnicate",
        "build a.wgsl",
        "check a.wgsl --override width",
        "check a.wgsl --override width=nan",
        "check - --watch",
    ] {
        assert!(!folder.run(2, line).stderr.is_empty());
    }
}

#[test]
fn an_entry_point_makes_a_pipeline() {
    let folder = Folder::with(&[("a.wgsl", KERNEL)]);
    folder.run(0, "build a.wgsl -o all.spv");
    assert_valid(&folder.words("all.spv"));
    folder.fails(1, "build a.wgsl -o one.spv --entry step", "width");
    folder.fails(1, "build a.wgsl -o one.spv --entry stpe --override width=8", "stpe");
    folder.fails(1, "check a.wgsl --entry step --override width=0", "a.wgsl:5:");
    assert!(!folder.path("one.spv").exists());
    let listing = |options: &str| {
        folder.run(0, &format!("build a.wgsl --emit spvasm --entry step {options}")).stdout
    };
    assert!(listing("--override width=0x40u").contains("LocalSize 64 1 1"));
    assert!(listing("--keep-overrides").contains("SpecId 0"));
}

#[test]
fn the_listing_has_the_right_numbers() {
    let shader = "enable f16; override bias = -3; override gain = 0.25;
        @group(0) @binding(0) var<storage, read_write> out: f16;
        @compute @workgroup_size(1) fn main() { switch i32(out) + bias { case -7 { out = 1.5 * f16(gain); } default {} } }";
    let listing = Folder::with(&[("a.wgsl", shader)]).run(0, "build a.wgsl --emit spvasm").stdout;
    for part in [" 1.5\n", " 0.25\n", "OpSpecConstant ", " -3\n", " -7 %"] {
        assert!(listing.contains(part), "{part} is not in {listing}");
    }
}

#[test]
fn the_listing_quotes_text_as_the_assembler_reads_it() {
    let folder = Folder::with(&[("a.wgsl", "// \"\" \\n\n\t@fragment fn cafe\u{301}() {}")]);
    let listing = folder.run(0, "build a.wgsl --emit spvasm --debug-lines").stdout;
    for part in
        [" \"// \\\"\\\" \\\\n\n\t@fragment fn", " \"cafe\u{301}\"\n", "OpString \"a.wgsl\"\n"]
    {
        assert!(listing.contains(part), "{part} is not in {listing}");
    }
}

#[test]
fn files_as_people_save_them() {
    let saved = |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    let folder = Folder::with(&[
        ("a.wgsl", KERNEL),
        ("mes shaders/é 1.wgsl", &saved(KERNEL)),
        ("typo.wgsl", &saved(TYPO)),
    ]);
    folder.run(0, "build a.wgsl -o a.spv");
    folder.run(0, "build mes~shaders/é~1.wgsl -o b.spv");
    assert_eq!(folder.words("a.spv"), folder.words("b.spv"));
    folder.fails(1, "check typo.wgsl", "typo.wgsl:3:10");
    folder.write("latin1.wgsl", b"\n// caf\xe9\n");
    folder.fails(1, "check latin1.wgsl", "not UTF-8 text (byte 0xe9 on line 2)");
    #[cfg(unix)]
    folder.fails(1, "check mes~shaders", "directory");
}

#[test]
fn inputs_and_old_outputs_are_safe() {
    let main = "const x = package::util::y;";
    let folder = Folder::with(&[
        ("main.wesl", main),
        ("util.wgsl", "const y = 1;"),
        ("typo.wgsl", TYPO),
        ("old.spv", "old"),
    ]);
    fs::hard_link(folder.path("main.wesl"), folder.path("linked")).unwrap();
    for line in [
        "main.wesl -o ./main.wesl",
        "main.wesl -o util.wgsl",
        "main.wesl -o linked",
        "- <main.wesl -o main.wesl",
        "main.wesl -o out.wgsl --depfile util.wgsl",
    ] {
        folder.fails(2, &format!("build {line}"), "will not overwrite");
    }
    folder.fails(2, "build main.wesl -o out.wgsl --depfile ./out.wgsl", "the same file");
    folder.fails(1, "build typo.wgsl -o old.spv", "typo.wgsl:3:10");
    folder.fails(1, "build main.wesl -o nowhere/out.wgsl", "cannot write `nowhere/out.wgsl`");
    assert_eq!(
        [folder.text("main.wesl"), folder.text("util.wgsl"), folder.text("old.spv")],
        [main, "const y = 1;", "old"]
    );
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 5);
}

#[cfg(unix)]
#[test]
fn symbolic_links_are_followed() {
    let folder = Folder::with(&[("a.wgsl", KERNEL)]);
    std::os::unix::fs::symlink("a.wgsl", folder.path("in.wgsl")).unwrap();
    std::os::unix::fs::symlink("real.spv", folder.path("out.spv")).unwrap();
    folder.fails(2, "build a.wgsl -o in.wgsl", "will not overwrite");
    folder.run(0, "build in.wgsl -o out.spv");
    assert!(folder.path("out.spv").is_symlink());
    assert_valid(&folder.words("real.spv"));
}

#[test]
fn linking_options_and_the_depfile() {
    let folder = Folder::with(&[
        ("src/main.wesl", "@if(fast) const x = noise::seed + BASE;\n@else const x = 0;\n"),
        ("my noise/package.wesl", "const seed = 1;\n"),
        ("base.wgsl", "const BASE = 2;\n"),
    ]);
    folder.run(0, "build src/main.wesl --flag fast --package noise=my~noise --include base.wgsl -o out.wgsl --depfile out.d");
    assert_eq!(
        folder.text("out.wgsl"),
        "const BASE = 2;\nconst x = seed + BASE;\nconst seed = 1;\n"
    );
    assert!(
        folder
            .text("out.d")
            .starts_with("out.wgsl: base.wgsl my\\ noise/package.wesl src/main.wesl\n")
    );
    let line = "build - <src/main.wesl --stdin-path src/main.wesl --flag fast=false --emit wgsl --minify --rename";
    assert_eq!(folder.run(0, line).stdout, "const a=0;");
}

#[test]
fn glsl_by_extension_or_stage() {
    let shader =
        "#version 450\n#include \"tint.glsl\"\nlayout(constant_id = 3) const float GAIN = 1.0;
        layout(location = 0) out vec4 color;\nvoid main() { color = TINT * GAIN * ALPHA; }";
    let folder =
        Folder::with(&[("a.frag", shader), ("lib/tint.glsl", "const vec4 TINT = vec4(0.5);")]);
    folder.run(0, "build a.frag -I lib -DALPHA=0.25 -o a.spv --depfile a.d");
    assert_valid(&folder.words("a.spv"));
    assert!(folder.text("a.d").contains("tint.glsl"));
    let text = folder
        .run(0, "build - <a.frag --stage frag -I lib -D ALPHA --override 3=7 --emit wgsl")
        .stdout;
    assert!(
        text.contains("@fragment") && text.contains("7.0") && !text.contains("override"),
        "{text}"
    );
    folder.fails(1, "check a.frag -I lib", "a.frag:5:37");
    folder.fails(1, "check lib/tint.glsl", "no stage");
    folder.fails(2, "check a.frag --flag fast", "it is GLSL");
}

#[test]
fn reflection_as_json() {
    let folder = Folder::with(&[("a.wgsl", KERNEL)]);
    folder.run(0, "build a.wgsl -o a.json");
    let json: Value = serde_json::from_str(&folder.text("a.json")).unwrap();
    assert_eq!(json["entry_points"][0]["workgroup_size"], json!([{ "expression": "width" }, 1, 1]));
    assert_eq!(json["bindings"][0]["access"], "read_write");
    assert_eq!(json["bindings"][0]["type"]["stride"], 80);
    assert_eq!(json["structs"][0]["docs"], "What is simulated.");
    assert_eq!(json["structs"][0]["members"][2]["offset"], 28);
}

#[test]
fn a_large_u64_stays_positive_in_json() {
    let shader = "struct Pair { a: i64, b: array<vec2<u64>, 1> }
        const PAIR = Pair(-1, array(vec2(1, 0xfffffffffffffffflu)));";
    let folder = Folder::with(&[("a.wgsl", shader)]);
    let text = folder.run(0, "build a.wgsl --dialect wgpu --emit reflect").stdout;
    let json: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(json["constants"][0]["value"], json!([-1, [[1, u64::MAX]]]));
}

#[test]
fn layout_shows_padding() {
    let folder = Folder::with(&[("a.wgsl", KERNEL)]);
    let expected = "\
struct Particle: size 80, align 16
  offset   size  align
       0     12     16  a  position: vec3<f32>
      12      4         .  (padding)
      16     12     16  b  tint: vec3<f32>
      28      4      4  c  mass: f32
      32     32     16  d  basis: mat2x3<f32>  (column stride 16, of which 4 is padding)
      64      4      4  e  age: u32
      68     12         .  (padding)

       0  aaaa aaaa aaaa ....
      16  bbbb bbbb bbbb cccc
      32  dddd dddd dddd ....
      48  dddd dddd dddd ....
      64  eeee .... .... ....
";
    assert_eq!(folder.run(0, "layout a.wgsl").stdout, expected);
    folder.fails(1, "layout a.wgsl Spark", "no struct `Spark`; it has Particle");
}

#[test]
fn watch_sees_a_missing_import_appear_and_change() {
    struct Stop(std::process::Child);
    impl Drop for Stop {
        fn drop(&mut self) {
            _ = self.0.kill();
            _ = self.0.wait();
        }
    }
    let folder = Folder::with(&[("main.wesl", "const x = package::util::y;")]);
    let mut child = Stop(
        folder
            .command("build main.wesl -o out.wgsl --watch")
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let (lines, (sender, rounds)) =
        (BufReader::new(child.0.stderr.take().unwrap()).lines(), mpsc::channel());
    std::thread::spawn(move || {
        lines
            .map_while(Result::ok)
            .filter(|line| line.contains("watching"))
            .try_for_each(|line| sender.send(line))
    });
    let next = || rounds.recv_timeout(Duration::from_secs(60)).unwrap();
    assert!(next().starts_with("failed"));
    for text in ["const y = 1;", "const y = 22;"] {
        folder.write("saving", text);
        fs::rename(folder.path("saving"), folder.path("util.wesl")).unwrap();
        assert!(next().starts_with("ok"));
        assert!(folder.text("out.wgsl").contains(text));
    }
}

#[test]
fn transforms_change_the_words_and_the_reflection_alike() {
    let folder = Folder::with(&[("a.wgsl", KERNEL)]);
    let build = "build a.wgsl --transform remap(0:1~=~2:5) --transform array_lengths(3:0)";
    let listing = folder.run(0, &format!("{build} --emit spvasm")).stdout;
    assert!(listing.contains("Binding 5") && listing.contains("DescriptorSet 3"), "{listing}");
    let reflection: Value =
        serde_json::from_str(&folder.run(0, &format!("{build} --emit reflect")).stdout).unwrap();
    let places = [0, 1]
        .map(|index| ["name", "group", "binding"].map(|key| &reflection["bindings"][index][key]));
    assert_eq!(json!(places), json!([["particles", 2, 5], ["array_lengths", 3, 0]]));
    folder.fails(1, &format!("{build} --emit wgsl"), "cannot have the transform `array_lengths`");
    folder.fails(1, "check a.wgsl --transform array_lengths(0:1)", "would have both");
    folder.fails(2, "check a.wgsl --transform remap(0:1)", "expected `remap(");
}

#[test]
fn nothing_leaves_a_binding_array_unbounded_in_silence() {
    let shader = "enable wgpu_binding_array;
        @group(0) @binding(0) var pages: binding_array<texture_2d<f32>>;
        const min = 0;
        @fragment fn main(@location(0) @interpolate(flat) i: u32) -> @location(0) vec4f {
            return textureLoad(pages[i], vec2(0), min);
        }";
    let folder = Folder::with(&[("a.wgsl", shader)]);
    let misspelt = folder.run(1, "build a.wgsl --dialect wgpu --count pagse=4 -o a.spv");
    assert!(misspelt.stderr.contains("no `binding_array` without a length named `pagse`"));
    let hidden = folder.run(0, "build a.wgsl --dialect wgpu --count pages=4 --emit wgsl");
    assert!(hidden.stderr.starts_with("warning: "), "{}", hidden.stderr);
}

#[test]
fn an_unbounded_loop_inside_a_continuing_block_is_valid() {
    let shader = "var<private> n: u32;
        @fragment fn main() { loop { if n == 1 { break; } continuing { if n == 2 { while true {} } } } }";
    let folder = Folder::with(&[("a.wgsl", shader)]);
    folder.run(0, "build a.wgsl --unchecked bound-loops -o a.spv");
    assert_valid(&folder.words("a.spv"));
}

//! Right programs in each language, saved as people save them, are accepted.

use std::fs;

use crate::binary;
use crate::support::{program, source};

#[test]
fn c() {
    let report = program("mirrors.c").check().assert_accepted();
    assert!(report.json["cases"].as_u64().unwrap() > 3000);
}

#[test]
fn c_that_always_reads_input_txt_and_has_a_header_of_its_own() {
    let program = program("laser.c").edit("<stdio.h>", "\"mine.h\"").briefly();
    fs::write(program.folder.path().join("mine.h"), "#include <stdio.h>\n").unwrap();
    let opens = "if (!freopen(\"input.txt\", \"r\", stdin)) return 1;\nunsigned head";
    program
        .edit("unsigned head", opens)
        .check()
        .assert_accepted();
}

#[test]
fn cpp_that_needs_the_judges_macros() {
    let guard = "#if !defined(ONLINE_JUDGE) || !defined(BOJ)\n#error\n#endif\nint main";
    program("laser.cpp")
        .edit("int main", guard)
        .briefly()
        .check()
        .assert_accepted();
}

#[test]
fn rust() {
    program("mirrors.rs").briefly().check().assert_accepted();
}

#[test]
fn java_with_a_package_in_cp949_under_an_odd_name() {
    let program = program("Swans.java")
        .edit("class Swans", "class 백조")
        .briefly();
    let program = program.renamed("백조의\u{2005}호수 (1).java");
    let text = fs::read_to_string(program.path()).unwrap();
    fs::write(program.path(), encoding_rs::EUC_KR.encode(&text).0).unwrap();
    program.check().assert_accepted();
}

#[test]
fn python_that_declares_cp949_and_is_named_like_a_module() {
    let program = program("mirrors.py")
        .edit("import sys", "import queue, sys\nqueue.Queue()")
        .briefly();
    let program = program.renamed("queue.py");
    let text =
        "# coding: cp949\n거울 = 0\n".to_owned() + &fs::read_to_string(program.path()).unwrap();
    fs::write(program.path(), encoding_rs::EUC_KR.encode(&text).0).unwrap();
    program.check().assert_accepted();
}

#[test]
fn pypy_runs_when_asked_for() {
    let program = source(
        "swans",
        "which.py",
        "import sys; print(sys.implementation.name)",
    );
    assert_eq!(
        program.with("--language pypy").check().json["output"],
        "pypy\n"
    );
}

#[test]
fn javascript_that_reads_dev_stdin() {
    program("laser.js").briefly().check().assert_accepted();
}

#[test]
fn a_compile_error_is_shown_under_the_files_own_name() {
    for (name, text) in [
        ("내 풀이.c", "int main() {\nreturn oops; }"),
        ("내 풀이.py", "print(1)\nif oops"),
        ("내 풀이.js", "let a;\nlet oops oops;"),
    ] {
        let program = source("laser", name, text);
        let report = program.check();
        let output = report.json["output"].as_str().unwrap();
        assert_eq!(report.verdict(), "compile-error");
        assert!(output.contains(name) && output.contains("oops"), "{output}");
        assert!(
            !output.contains(program.scratch.path().to_str().unwrap()),
            "{output}"
        );
    }
}

#[test]
fn a_missing_compiler_is_named() {
    for (name, tool) in [
        ("laser.cpp", "g++"),
        ("Swans.java", "javac"),
        ("laser.js", "node"),
    ] {
        let program = program(name);
        let run = binary::finish(program.command().env("PATH", program.folder.path()), "");
        assert_eq!((run.status, &*run.stdout), (2, ""));
        assert!(run.stderr.contains(&format!("needs {tool}")), "{run:?}");
    }
}

#[test]
fn kotlin() {
    program("mirrors.kt").briefly().check().assert_accepted();
}

#[test]
fn go() {
    program("laser.go").briefly().check().assert_accepted();
}

#[test]
fn a_module_or_class_beside_the_source_is_found_with_a_warning() {
    let python = "from helper import answer\nprint(answer)";
    let java =
        "class Main { public static void main(String[] a) { System.out.println(Helper.ANSWER); } }";
    for (name, text, sibling, its_text) in [
        ("main.py", python, "helper.py", "answer = 77"),
        (
            "Main.java",
            java,
            "Helper.java",
            "class Helper { static int ANSWER = 77; }",
        ),
    ] {
        let program = source("swans", name, text);
        fs::write(program.folder.path().join(sibling), its_text).unwrap();
        let json = program.check().json;
        assert_eq!(json["output"], "77\n");
        assert!(
            json["warnings"][0]
                .as_str()
                .unwrap()
                .contains("A judge takes one file")
        );
        assert_eq!(fs::read_dir(&program.folder).unwrap().count(), 2);
    }
}

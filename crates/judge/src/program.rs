//! Turning a source file into something that runs, as the original judge did.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use super::language::{Language, MEGABYTE};
use super::runner::{Ending, Job, Limits, Run, Runner};
use super::source;
use thawbeam_core::{Error, Result};

const BUILD_LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    memory: 4096 * MEGABYTE,
    stack: 64 * MEGABYTE,
};
/// Java cannot name a class in Hangul under any other kind of locale.
const UTF_8: (&str, &str) = ("LC_ALL", "C.UTF-8");
const RUN_ENVIRONMENT: &[(&str, &str)] = &[
    UTF_8,
    ("RUST_BACKTRACE", "0"),
    ("ASAN_OPTIONS", "detect_leaks=0:color=never"),
    ("UBSAN_OPTIONS", "print_stacktrace=1:color=never"),
];
/// Checks the syntax, and names the interpreter behind any shim, which would be slow to start.
const PYTHON_PROBE: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open('main.py', 'rb').read(), 'main.py', 'exec'); print(sys.executable)";

/// A source file, in UTF-8.
pub struct Source {
    pub language: Language,
    pub text: String,
    /// What its owner calls it.
    pub name: String,
    /// The folder of any headers of its own.
    home: PathBuf,
    /// What its copy in the scratch folder is called.
    pub(super) stored_name: String,
}

impl Source {
    pub fn read(path: &Path, language: Option<Language>) -> Result<Self> {
        let mut text = source::decode(&fs::read(path)?);
        let language = language.or(Language::of_source(path)).ok_or_else(|| {
            Error::Invalid(
                "its extension names no language: use --language, or put a command after --".into(),
            )
        })?;
        let stored_name = match language {
            Language::C => "main.c".into(),
            Language::Cpp => "main.cpp".into(),
            Language::Rust => "main.rs".into(),
            Language::Java => source::java_names(&text).file_stem + ".java",
            Language::Python | Language::PyPy => {
                text = source::without_coding_line(&text);
                "main.py".into()
            }
            Language::JavaScript if path.extension() == Some("mjs".as_ref()) => "main.mjs".into(),
            Language::JavaScript => "main.js".into(),
            Language::Kotlin | Language::Go => {
                let name = language.name();
                return Err(Error::Invalid(format!(
                    "{name} is not built here: build it, then use --language {} -- COMMAND",
                    name.to_lowercase()
                )));
            }
        };
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let mut home = std::path::absolute(path)?;
        home.pop();
        Ok(Self {
            language,
            text,
            name,
            home,
            stored_name,
        })
    }
}

/// What is to be checked.
pub enum Subject {
    Source(Source),
    /// A command, and the language whose allowances it gets.
    Command(Vec<OsString>, Option<Language>),
}

impl Subject {
    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Source(source) => Some(source),
            Self::Command(..) => None,
        }
    }

    pub fn language(&self) -> Option<Language> {
        match self {
            Self::Source(source) => Some(source.language),
            Self::Command(_, language) => *language,
        }
    }
}

/// A subject that is ready to run.
pub(super) struct Program<'a> {
    pub source: Option<&'a Source>,
    command: Vec<OsString>,
    /// The build with sanitizers, for C and C++ where the compiler has them.
    pub sanitized: Option<Vec<OsString>>,
}

/// The compiler's complaint, if there is one.
pub(super) type Built<T> = std::result::Result<T, String>;

impl<'a> Program<'a> {
    pub fn build(subject: &'a Subject, runner: &dyn Runner) -> Result<Built<Self>> {
        let source = match subject {
            Subject::Source(source) => source,
            Subject::Command(command, _) => {
                return Ok(Ok(Self {
                    source: None,
                    command: command.clone(),
                    sanitized: None,
                }));
            }
        };
        let workshop = Workshop {
            runner,
            source,
            folder: runner.scratch().join("build"),
        };
        fs::create_dir(&workshop.folder)?;
        fs::write(workshop.folder.join(&source.stored_name), &source.text)?;
        let (command, sanitized) = thread::scope(|scope| {
            let sanitized = scope.spawn(|| workshop.build_sanitized());
            (
                workshop.build(),
                sanitized.join().expect("building does not panic"),
            )
        });
        Ok(command?.map(|command| Self {
            source: Some(source),
            command,
            sanitized,
        }))
    }

    /// The command line. A virtual machine has to be told its limits.
    pub fn command(&self, limits: Limits) -> Vec<OsString> {
        let (memory, stack) = (limits.memory / MEGABYTE, limits.stack / MEGABYTE);
        let options = match self.source.map(|source| source.language) {
            // With this heap, garbage is collected before the process as a whole is over its limit.
            Some(Language::Java) => vec![
                format!("-Xmx{}m", memory.saturating_sub(48).max(16)),
                format!("-Xss{}m", stack.min(1024)),
            ],
            Some(Language::JavaScript) => vec![
                format!("--max-old-space-size={memory}"),
                format!("--stack-size={}", (stack * 1024 - 256).min(1 << 20)),
            ],
            _ => Vec::new(),
        };
        let mut command = self.command.clone();
        command.splice(1..1, options.into_iter().map(OsString::from));
        command
    }

    pub fn environment(&self) -> &'static [(&'static str, &'static str)] {
        self.source.map_or(&[], |_| RUN_ENVIRONMENT)
    }
}

struct Workshop<'a> {
    runner: &'a dyn Runner,
    source: &'a Source,
    folder: PathBuf,
}

impl Workshop<'_> {
    fn build(&self) -> Result<Built<Vec<OsString>>> {
        let file = self.source.stored_name.as_str();
        let words = |words: &[&str]| words.iter().map(OsString::from).collect::<Vec<_>>();
        Ok(match self.source.language {
            Language::C | Language::Cpp => self.compile_c("main", &["-O2"])?,
            Language::Rust => {
                let rustc = |edition| {
                    self.run_tool(&["rustc"], &words(&["-O", edition, "-o", "main", file]))
                };
                let built = first_success(
                    ["--edition=2021", "--edition=2024", "--edition=2015"],
                    rustc,
                )?;
                built.map(|_| vec![self.folder.join("main").into()])
            }
            Language::Java => {
                let options = [
                    "-J-XX:-UsePerfData",
                    "-J-XX:TieredStopAtLevel=1",
                    "-encoding",
                    "UTF-8",
                    "-d",
                    ".",
                    file,
                ];
                self.run_tool(&["javac"], &words(&options))?.map(|_| {
                    let mut java = words(&[
                        "java",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "-DONLINE_JUDGE=1",
                        "-DBOJ=1",
                        "-cp",
                    ]);
                    java.push(self.folder.clone().into());
                    java.push(source::java_names(&self.source.text).main_class.into());
                    java
                })
            }
            Language::Python | Language::PyPy => {
                let is_pypy = self.source.language == Language::PyPy;
                let names = if is_pypy {
                    ["pypy3", "pypy"]
                } else {
                    ["python3", "python"]
                };
                let probe = self.run_tool(&names, &words(&["-c", PYTHON_PROBE]))?;
                probe.map(|probe| words(&[probe.stdout.lines().last().unwrap_or(names[0]), file]))
            }
            Language::JavaScript => {
                // Or a package.json above the scratch folder would decide what kind of script it is.
                fs::write(self.runner.scratch().join("package.json"), "{}")?;
                self.run_tool(&["node"], &words(&["--check", file]))?
                    .map(|_| words(&["node", file]))
            }
            Language::Kotlin | Language::Go => unreachable!("`Source::read` refuses them"),
        })
    }

    fn build_sanitized(&self) -> Option<Vec<OsString>> {
        let options = [
            "-O1",
            "-g",
            "-fsanitize=address,undefined",
            "-fno-sanitize-recover=all",
        ];
        let is_c = matches!(self.source.language, Language::C | Language::Cpp);
        is_c.then(|| self.compile_c("sanitized", &options).ok()?.ok())?
    }

    fn compile_c(&self, output: &str, options: &[&str]) -> Result<Built<Vec<OsString>>> {
        let (compilers, standards) = match self.source.language {
            Language::C => (["gcc", "clang", "cc"], ["-std=gnu11", "-std=gnu2x"]),
            _ => (["g++", "clang++", "c++"], ["-std=gnu++17", "-std=gnu++20"]),
        };
        let built = first_success(standards, |standard| {
            let common = [
                standard,
                "-w",
                "-DONLINE_JUDGE",
                "-DBOJ",
                &self.source.stored_name,
                "-o",
                output,
                "-lm",
                "-iquote",
            ];
            let mut arguments: Vec<_> = options.iter().chain(&common).map(OsString::from).collect();
            arguments.push(self.source.home.clone().into());
            self.run_tool(&compilers, &arguments)
        })?;
        Ok(built.map(|_| vec![self.folder.join(output).into()]))
    }

    /// Runs the first of `names` that is installed.
    fn run_tool(&self, names: &[&str], arguments: &[OsString]) -> Result<Built<Run>> {
        for name in names {
            let job = Job {
                command: &[&[OsString::from(name)], arguments].concat(),
                folder: Some(&self.folder),
                input: None,
                environment: &[UTF_8],
                limits: BUILD_LIMITS,
            };
            let run = match self.runner.run(&job) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                run => run?,
            };
            return match run.ending {
                Ending::Exited(0) => Ok(Ok(run)),
                // A shim is there, but what it stands for is not.
                Ending::Exited(127) => continue,
                Ending::Exited(_) => Ok(Err(run.stderr + &run.stdout)),
                _ => Err(Error::Invalid(format!(
                    "{name} crashed, or ran out of time or memory"
                ))),
            };
        }
        let (language, names) = (self.source.language.name(), names.join(" or "));
        Err(Error::Invalid(format!(
            "{language} needs {names}, which is not installed or not on PATH"
        )))
    }
}

/// Builds in each dialect until one works. If none does, the complaint is the first one's.
fn first_success<const N: usize>(
    dialects: [&'static str; N],
    build: impl Fn(&'static str) -> Result<Built<Run>>,
) -> Result<Built<Run>> {
    let mut complaint = None;
    for dialect in dialects {
        match build(dialect)? {
            Ok(run) => return Ok(Ok(run)),
            Err(text) => drop(complaint.get_or_insert(text)),
        }
    }
    Ok(Err(complaint.unwrap_or_default()))
}

//! An outcome in words.

use std::path::Path;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::examiner::Verdict;
use super::language::{Language, MEGABYTE};
use super::runner::{Ending, Limits, OUTPUT_LIMIT};
use super::search::{Failure, Origin};
use super::words::{Lang, Words, say};
use super::{Conclusion, Counterexample, Outcome, Stage};
use thawbeam_core::Result;
use thawbeam_draw::{Scene, Screen};

const WIDTH: usize = 96;
/// The most lines of a program's or a compiler's text that are shown.
const MOST_LINES: usize = 12;
/// A map with a longer side is drawn, but its text is not printed.
const LONGEST_PRINTED_SIDE: usize = 100;
const BOLD: Style = Style::new().bold();

/// An outcome, and what else a reader needs to know. The text holds ANSI styles.
pub struct Report<'a> {
    pub outcome: &'a Outcome,
    pub lang: Lang,
    pub limits: Limits,
    pub language: Option<Language>,
    /// Where a map that is small enough to print is drawn.
    pub screen: Screen,
    /// The command that runs the same check again.
    pub repeat: &'a str,
    /// Where the failing map was saved.
    pub saved: Option<&'a Path>,
}

/// Text being put together in one language.
struct Page {
    lang: Lang,
    text: String,
}

impl Page {
    fn line(&mut self, words: Words) {
        self.verbatim(&printable(words.get(self.lang)));
    }

    fn verbatim(&mut self, text: &str) {
        self.text += text.trim_end_matches('\n');
        self.text.push('\n');
    }

    fn heading(&mut self, style: Style, words: Words) {
        let gap = if self.text.is_empty() { "" } else { "\n" };
        self.verbatim(&format!(
            "{gap}{style}{}{style:#}",
            printable(words.get(self.lang))
        ));
    }

    /// A wrapped paragraph. Any further lines are quotations or items, and are set in further.
    fn paragraph(&mut self, words: Words) {
        for (index, line) in printable(words.get(self.lang)).lines().enumerate() {
            let (first, rest) = if index == 0 {
                ("  ", "  ")
            } else {
                ("    ", "      ")
            };
            let options = textwrap::Options::new(WIDTH)
                .initial_indent(first)
                .subsequent_indent(rest);
            let options = options
                .break_words(false)
                .word_splitter(textwrap::WordSplitter::NoHyphenation);
            self.verbatim(&textwrap::fill(line, options));
        }
    }

    /// The start of what a program or a compiler wrote.
    fn excerpt(&mut self, text: &str, most_lines: usize) {
        let text = printable(text);
        for line in text.lines().take(most_lines) {
            let end = line
                .char_indices()
                .nth(2 * WIDTH)
                .map_or(line.len(), |(at, _)| at);
            let rest = if end < line.len() { " …" } else { "" };
            self.verbatim(format!("  {}{rest}", &line[..end]).trim_end());
        }
        if text.lines().nth(most_lines).is_some() {
            self.verbatim("  …");
        }
    }
}

/// Text in which no control character can act on a terminal.
fn printable(text: &str) -> String {
    let acts = |symbol: char| symbol.is_control() && !matches!(symbol, '\n' | '\t');
    text.replace("\r\n", "\n").replace(acts, "\u{FFFD}")
}

fn sizes(sizes: &[(usize, usize)]) -> String {
    sizes
        .iter()
        .map(|(rows, cols)| format!("{rows} x {cols}"))
        .join(", ")
}

impl Report<'_> {
    pub fn text(&self) -> Result<String> {
        let mut page = Page {
            lang: self.lang,
            text: String::new(),
        };
        let verdict = self.outcome.verdict();
        let colour = if verdict == Verdict::Accepted {
            AnsiColor::Green
        } else {
            AnsiColor::Red
        };
        page.heading(colour.on_default().bold(), verdict.title());
        match &self.outcome.conclusion {
            Conclusion::Accepted => self.describe_success(&mut page),
            Conclusion::CompileError(message) => page.excerpt(message, 3 * MOST_LINES),
            Conclusion::Failed(example) => {
                self.describe_failure(&mut page, example);
                self.show_map(&mut page, &example.failure)?;
                explain(&mut page, example);
                self.say_how_to_repeat(&mut page, &example.failure);
            }
        }
        for warning in &self.outcome.tally.warnings {
            page.heading(
                AnsiColor::Yellow.on_default().bold(),
                say!("Warning", "주의"),
            );
            page.paragraph(warning.clone());
        }
        Ok(page.text)
    }

    fn describe_success(&self, page: &mut Page) {
        let tally = &self.outcome.tally;
        let (cases, time, memory) = (
            tally.cases,
            tally.slowest.as_secs_f64(),
            tally.peak_memory.div_ceil(MEGABYTE),
        );
        page.paragraph(say!(
            "Right on all {cases} maps. Slowest: {time:.2} s. Peak memory: {memory} MB.",
            "지도 {cases}개를 모두 맞혔습니다. 최대 시간: {time:.2}초, 최대 메모리: {memory} MB.",
        ));
        page.paragraph(self.limits_in_words());
    }

    fn limits_in_words(&self) -> Words {
        let (time, memory) = (
            self.limits.time.as_secs_f64(),
            self.limits.memory / MEGABYTE,
        );
        let language = self
            .language
            .map(|language| format!(" ({})", language.name()))
            .unwrap_or_default();
        say!(
            "Limits{language}: {time} s, {memory} MB.",
            "제한{language}: {time}초, {memory} MB."
        )
    }

    fn describe_failure(&self, page: &mut Page, example: &Counterexample) {
        let (failure, number) = (&example.failure, self.outcome.tally.cases);
        let (size, first) = (
            sizes(&[failure.case.board.size()]),
            sizes(&[example.first_size]),
        );
        page.paragraph(match size == first {
            true => say!(
                "It fails on this {size} map (rows x columns). Maps tried: {number}.",
                "아래의 {size}(행 x 열) 지도에서 실패합니다. 시도한 지도: {number}개.",
            ),
            false => say!(
                "It fails on this {size} map (rows x columns), shrunk from {first}. Maps tried: {number}.",
                "아래의 {size}(행 x 열) 지도에서 실패합니다. {first}에서 줄였습니다. 시도한 지도: {number}개.",
            ),
        });
        if !example.passing_sizes.is_empty() {
            let passing = sizes(&example.passing_sizes);
            page.paragraph(say!(
                "No small failing map was found: it fails at {size}, passes at {passing}.",
                "실패하는 작은 지도는 찾지 못했습니다. {size}에서는 실패하고 {passing}에서는 통과합니다.",
            ));
        }
        let run = &failure.trial.run;
        let (time, memory, output) = (
            run.time.as_secs_f64(),
            run.memory.div_ceil(MEGABYTE),
            OUTPUT_LIMIT >> 20,
        );
        page.paragraph(match (failure.trial.verdict, &run.ending) {
            (Verdict::UndefinedBehaviour, _) => say!(
                "Its answers were right in the ordinary build, but a sanitizer stops it here.",
                "보통의 빌드에서는 답이 맞았지만, 이 지도에서 새니타이저가 오류를 찾았습니다.",
            ),
            (Verdict::WrongAnswer, _) => return,
            (_, Ending::Blocked) => say!(
                "It neither worked nor ended: it may be asleep, or waiting for something.",
                "계산도 하지 않고 끝나지도 않았습니다. 무언가를 기다리며 멈춰 있는 것 같습니다.",
            ),
            (Verdict::TimeLimit | Verdict::MemoryLimit, _) => say!(
                "It had used {time:.2} s and {memory} MB when it stopped.",
                "멈출 때까지 시간 {time:.2}초, 메모리 {memory} MB를 썼습니다.",
            )
            .and(self.limits_in_words()),
            (_, Ending::Signalled(signal)) => say!(
                "It was ended by {signal}.",
                "{signal} 시그널로 종료되었습니다."
            ),
            (_, Ending::Exited(status)) => {
                say!("It exited with status {status}.", "종료 코드: {status}.")
            }
            _ => say!(
                "It printed more than {output} MB, or wrote a huge file.",
                "{output} MB 넘게 출력했거나 지나치게 큰 파일을 썼습니다.",
            ),
        });
    }

    fn show_map(&self, page: &mut Page, failure: &Failure) -> Result<()> {
        let (case, run) = (&failure.case, &failure.trial.run);
        page.heading(BOLD, say!("Input", "입력"));
        let is_printed = case.board.rows.max(case.board.cols) <= LONGEST_PRINTED_SIDE;
        if is_printed {
            // Not indented, so that it can be copied as it is.
            page.verbatim(&case.board.text());
        } else {
            page.paragraph(say!(
                "Too large to print; --save DIR writes it to a file.",
                "너무 커서 싣지 않습니다. --save DIR 옵션을 주면 파일로 저장합니다.",
            ));
        }
        page.heading(BOLD, say!("Expected", "정답"));
        page.excerpt(&case.expected.to_string(), 1);
        if failure.trial.verdict != Verdict::UndefinedBehaviour {
            page.heading(BOLD, say!("Your output", "프로그램의 출력"));
            match run.stdout.trim() {
                "" => page.paragraph(say!("(nothing)", "(없음)")),
                output => page.excerpt(output, MOST_LINES),
            }
        }
        if !run.stderr.trim().is_empty() {
            page.heading(BOLD, say!("Standard error", "표준 오류"));
            page.excerpt(run.stderr.trim(), MOST_LINES);
        }
        if let Some(map) = case.board.map()? {
            // A map that has to be scaled down is a thumbnail, whatever its size.
            let screen = if is_printed {
                self.screen
            } else {
                Screen::plain(WIDTH, 22)
            };
            page.heading(BOLD, say!("The right solution", "올바른 풀이"));
            let caption = |day| say!("Day {day}", "{day}일째").get(page.lang).to_owned();
            let drawing = Scene::puzzle(&map, map.solve()?.as_ref())?.bare_text(screen, &caption);
            page.verbatim(&drawing);
        }
        Ok(())
    }

    fn say_how_to_repeat(&self, page: &mut Page, failure: &Failure) {
        page.heading(BOLD, say!("To repeat", "다시 실행하기"));
        let repeat = self.repeat;
        page.line(say!("  {repeat}", "  {repeat}"));
        if let Some(recipe) = failure.origin.recipe() {
            page.line(say!(
                "  {recipe}    # prints this map",
                "  {recipe}    # 이 지도를 출력합니다"
            ));
        }
        if let Some(saved) = self.saved.map(Path::display) {
            page.line(say!(
                "  Saved as {saved}, with its answer beside it.",
                "  지도와 정답을 저장했습니다: {saved}"
            ));
        }
    }
}

fn explain(page: &mut Page, example: &Counterexample) {
    if example.findings.is_empty() {
        page.heading(BOLD, say!("Likely mistake", "짐작되는 실수"));
        page.paragraph(say!(
            "No known pattern fits.",
            "알려진 실수 유형 중에는 들어맞는 것이 없습니다."
        ));
    }
    for finding in &example.findings {
        let explanation = finding.mistake.explanation();
        let (id, title) = (explanation.id, explanation.title.get(page.lang));
        page.heading(
            BOLD,
            say!(
                "Likely mistake: {title} [{id}]",
                "짐작되는 실수: {title} [{id}]"
            ),
        );
        page.paragraph(say!("Why:", "이유:").and(explanation.why));
        page.paragraph(say!("Evidence:", "근거:").and(finding.evidence.clone()));
        page.paragraph(say!("To mend it:", "고치는 법:").and(explanation.cure));
    }
}

impl Origin {
    fn recipe(self) -> Option<thawbeam_core::generate::Recipe> {
        match self {
            Self::Family(family) => family.recipe(),
            Self::User | Self::Small => None,
        }
    }
}

impl Verdict {
    fn title(self) -> Words {
        match self {
            Self::Accepted => say!("Accepted", "맞았습니다"),
            Self::WrongAnswer => say!("Wrong answer", "틀렸습니다"),
            Self::TimeLimit => say!("Time limit exceeded", "시간 초과"),
            Self::MemoryLimit => say!("Memory limit exceeded", "메모리 초과"),
            Self::OutputLimit => say!("Output limit exceeded", "출력 초과"),
            Self::RuntimeError => say!("Runtime error", "런타임 에러"),
            Self::UndefinedBehaviour => say!("Undefined behaviour", "정의되지 않은 동작"),
            Self::CompileError => say!("Compile error", "컴파일 에러"),
        }
    }
}

impl Stage {
    pub fn title(self) -> Words {
        match self {
            Self::Building => say!("Building", "컴파일 중"),
            Self::Samples => say!("Samples", "예제"),
            Self::Small => say!("Small maps", "작은 지도"),
            Self::Largest => say!("Largest maps", "가장 큰 지도"),
            Self::Sanitized => say!("Sanitizers", "새니타이저"),
            Self::Shrinking => say!("Shrinking", "반례 줄이는 중"),
            Self::Diagnosing => say!("Diagnosing", "원인 찾는 중"),
        }
    }
}

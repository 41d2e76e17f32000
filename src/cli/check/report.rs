//! An outcome as text for a terminal, in two parts: what is known at once, and the diagnosis.

use std::path::Path;

use clap::builder::styling::{AnsiColor, Style};
use thawbeam_draw::{Screen, bare_text, comparison_text};
use thawbeam_judge::{
    Conclusion, Counterexample, Explanation, Lang, Message, Options, Outcome, Verdict, say,
};

use crate::Result;

const WIDTH: usize = 96;
/// The most lines of a program's or a compiler's text that are shown.
const MOST_LINES: usize = 12;
/// A map with a longer side is drawn, but its text is not printed.
const LONGEST_PRINTED_SIDE: usize = 100;
const BOLD: Style = Style::new().bold();

/// What a reader needs to know besides the outcome. The text holds ANSI styles.
pub struct Report<'a> {
    pub options: &'a Options,
    pub lang: Lang,
    /// Where a map that is small enough to print is drawn.
    pub screen: Screen,
}

/// Text being put together in one language.
struct Page {
    lang: Lang,
    text: String,
}

impl Page {
    fn line(&mut self, words: Message) {
        self.verbatim(&printable(words.get(self.lang)));
    }

    fn verbatim(&mut self, text: &str) {
        self.text += text.trim_end_matches('\n');
        self.text.push('\n');
    }

    fn heading(&mut self, style: Style, words: Message) {
        let title = printable(words.get(self.lang));
        self.verbatim(&format!("\n{style}{title}{style:#}"));
    }

    /// A wrapped paragraph. Any further lines are quotations or items, and are set in further.
    fn paragraph(&mut self, words: Message) {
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

impl Report<'_> {
    fn page(&self) -> Page {
        Page {
            lang: self.lang,
            text: String::new(),
        }
    }

    /// The verdict, and any failing map.
    pub fn opening(&self, outcome: &Outcome) -> Result<String> {
        let (mut page, verdict) = (self.page(), outcome.verdict());
        let colour = match verdict {
            Verdict::Accepted => AnsiColor::Green,
            _ => AnsiColor::Red,
        };
        page.heading(colour.on_default().bold(), verdict.title());
        for paragraph in outcome.summary(self.options) {
            page.paragraph(paragraph);
        }
        match &outcome.conclusion {
            Conclusion::Accepted => {}
            Conclusion::CompileError(message) => page.excerpt(message, 3 * MOST_LINES),
            Conclusion::Failed(example) => self.show_map(&mut page, example)?,
        }
        Ok(page.text.trim_start().into())
    }

    /// The diagnosis, the command to `repeat` the check, where the map was `saved`, and any warnings.
    pub fn closing(&self, outcome: &Outcome, repeat: &str, saved: Option<&Path>) -> Result<String> {
        let mut page = self.page();
        if let Conclusion::Failed(example) = &outcome.conclusion {
            let survey = example.survey.as_ref();
            if let Some(survey) = survey.filter(|survey| survey.probes.len() > 1) {
                let anchor = survey.anchor;
                page.heading(
                    BOLD,
                    say!(
                        "With one end at {anchor} and the other on each cell",
                        "한쪽 끝은 {anchor}에 두고 다른 쪽 끝을 각 칸에 놓았을 때",
                    ),
                );
                let is_korean = self.lang == Lang::Korean;
                page.verbatim(&comparison_text(&example.scene()?, self.screen, is_korean)?);
            }
            explain(&mut page, example);
            say_how_to_repeat(&mut page, example, repeat, saved);
        }
        for warning in &outcome.warnings {
            let style = AnsiColor::Yellow.on_default().bold();
            page.heading(style, say!("Warning", "주의"));
            page.paragraph(warning.clone());
        }
        Ok(page.text)
    }

    fn show_map(&self, page: &mut Page, example: &Counterexample) -> Result<()> {
        let (case, run) = (&example.case, &example.run);
        page.heading(BOLD, say!("Input", "입력"));
        let is_printed = case.map.rows.max(case.map.cols) <= LONGEST_PRINTED_SIDE;
        if is_printed {
            // Not indented, so that it can be copied as it is.
            page.verbatim(&case.map.text());
        } else {
            page.paragraph(say!(
                "Too large to print; --save DIR writes it to a file.",
                "너무 커서 싣지 않습니다. --save DIR 옵션을 주면 파일로 저장합니다.",
            ));
        }
        page.heading(BOLD, say!("Expected", "정답"));
        page.excerpt(&case.expected.to_string(), 1);
        if example.verdict != Verdict::UndefinedBehaviour {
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
        // A map that has to be scaled down is a thumbnail, whatever its size.
        let screen = match is_printed {
            true => self.screen,
            false => Screen::plain(WIDTH, 22),
        };
        page.heading(BOLD, say!("The right solution", "올바른 풀이"));
        let caption = |day| say!("Day {day}", "{day}일째").get(self.lang).to_owned();
        page.verbatim(&bare_text(&example.solution()?, screen, &caption)?);
        Ok(())
    }
}

fn explain(page: &mut Page, example: &Counterexample) {
    if example
        .findings
        .iter()
        .all(|finding| finding.mistake.is_observation())
    {
        page.heading(BOLD, say!("Likely mistake", "짐작되는 실수"));
        page.paragraph(say!(
            "No known pattern fits.",
            "알려진 실수 유형 중에는 들어맞는 것이 없습니다."
        ));
    }
    for finding in &example.findings {
        let Explanation {
            id,
            title,
            why,
            cure,
        } = finding.mistake.explanation();
        let evidence = finding.evidence.clone();
        if finding.mistake.is_observation() {
            page.heading(BOLD, say!("{title} [{id}]", "{title} [{id}]"; title));
            page.paragraph(evidence);
            page.paragraph(why.and(cure));
        } else {
            let heading =
                say!("Likely mistake: {title} [{id}]", "짐작되는 실수: {title} [{id}]"; title);
            page.heading(BOLD, heading);
            page.paragraph(say!("Why:", "이유:").and(why));
            page.paragraph(say!("Evidence:", "근거:").and(evidence));
            page.paragraph(say!("To mend it:", "고치는 법:").and(cure));
        }
    }
}

fn say_how_to_repeat(
    page: &mut Page,
    example: &Counterexample,
    repeat: &str,
    saved: Option<&Path>,
) {
    page.heading(BOLD, say!("To repeat", "다시 실행하기"));
    page.line(say!("  {repeat}", "  {repeat}"));
    if let Some(recipe) = example.recipe {
        page.line(say!(
            "  {recipe}    # prints this map",
            "  {recipe}    # 이 지도를 출력합니다"
        ));
    }
    if let Some(saved) = saved.map(Path::display) {
        page.line(say!(
            "  Saved as {saved}, with its answer beside it.",
            "  지도와 정답을 저장했습니다: {saved}"
        ));
    }
}

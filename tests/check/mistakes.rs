//! Each known mistake is caught and named, and an unknown one is not given a name.

use crate::support::{Report, Submission, program};

impl Submission {
    /// A limit that a right program is far below, and that an exploding one reaches soon.
    fn tightly(self) -> Report {
        self.with("--small-maps 12 --time-limit 0.4").check()
    }
}

mod laser {
    use super::*;

    const TIES_ONCE: &str = " || entered[r][c] >> d & 1) continue;";

    #[test]
    fn queues_again_on_ties() {
        let report = program("laser.cpp")
            .edit("next >= known", "next > known")
            .tightly();
        assert!(["time-limit", "memory-limit"].contains(&report.verdict()));
        assert_eq!(report.mistakes(), ["requeues-on-ties"]);
        assert!(report.size().0 < 50);
    }

    #[test]
    fn axis_from_an_index_in_another_order() {
        let program = program("laser.cpp").edit(
            "{-1, 0, 1, 0}, DC[] = {0, 1, 0, -1}",
            "{-1, 1, 0, 0}, DC[] = {0, 0, -1, 1}",
        );
        program.check().assert_small_and_wrong("axis-from-index");
    }

    #[test]
    fn one_mark_a_cell() {
        let program = program("laser.c").edit(TIES_ONCE, " || entered[r][c]) continue;");
        let report = program
            .check()
            .assert_form_of("faulty-record", "no-direction");
        assert!(
            report
                .evidence()
                .contains("never makes a move that the best route needs")
        );
    }

    #[test]
    fn stops_at_the_first_arrival() {
        let program = program("laser.c").edit(
            "answer = at.cost;\n            continue;",
            "answer = at.cost;\n            break;",
        );
        program
            .check()
            .assert_form_of("shortest-route", "first-arrival");
    }

    #[test]
    fn reads_an_overwritten_cost() {
        let program = program("laser.c").edit(
            "if (at.r == ends[1][0]",
            "at.cost = best[at.r][at.c];\nif (at.r == ends[1][0]",
        );
        program.check().assert_small_and_wrong("overwritten-cost");
    }

    #[test]
    fn swaps_width_and_height() {
        let report = program("laser.c")
            .edit("&cols, &rows", "&rows, &cols")
            .check();
        assert_eq!(report.mistakes()[0], "swapped-sides");
    }

    #[test]
    fn counts_the_first_move_as_a_turn() {
        let program = program("laser.c").edit("ends[0][1], -1, 0}", "ends[0][1], 0, 0}");
        program.check().assert_small_and_wrong("first-move-turn");
    }

    #[test]
    fn has_too_small_an_infinity() {
        let program = program("laser.c")
            .edit("answer = 1 << 20", "answer = 5000")
            .briefly();
        program.check().assert_fails("wrong-answer", "answer-cap");
    }

    #[test]
    fn has_too_small_an_array() {
        let report = program("laser.c")
            .edit("best[100][100]", "best[100][60]")
            .briefly()
            .check();
        assert!(report.mistakes().contains(&"out-of-bounds"));
    }
}

mod mirrors {
    use super::*;

    const IS_NO_CHEAPER: &str = "beam.cost >= *known";

    #[test]
    fn marks_on_push() {
        let program = program("mirrors.c").edit(IS_NO_CHEAPER, "*known != FAR");
        program
            .check()
            .assert_form_of("faulty-record", "marked-on-push");
    }

    #[test]
    fn stores_the_wrong_cost() {
        let program =
            program("mirrors.c").edit("*known = beam.cost;", "*known = beam.cost - is_turn;");
        program
            .check()
            .assert_form_of("faulty-record", "wrong-cost-stored");
    }

    #[test]
    fn has_no_direction() {
        let program = program("laser.c").renamed("mirrors.c").posing_as("mirrors");
        let program = program
            .edit(
                "scanf(\"%d %d\", &cols, &rows) != 2) return 1;",
                "scanf(\"%d\", &rows) != 1) return 1;\ncols = rows;",
            )
            .edit("== 'C'", "== '#'")
            .edit(
                "if (r < 0",
                "if (cost > at.cost && room[at.r][at.c] != '!') continue;\nif (r < 0",
            );
        program.check().assert_small_and_wrong("no-direction");
    }

    #[test]
    fn stops_at_a_visited_mirror() {
        let program = program("mirrors.py").edit("!= \"*\":", "!= \"*\" and (r, c) not in seen:");
        program
            .check()
            .assert_form_of("faulty-record", "stops-at-visited");
    }

    #[test]
    fn checks_the_bounds_of_the_current_cell() {
        let program = program("mirrors.c").edit(
            "r < 0 || r >= n || c < 0 || c >= n",
            "at.r < 0 || at.r >= n || at.c < 0 || at.c >= n",
        );
        let report = program.briefly().check();
        assert_eq!(report.mistakes(), ["out-of-bounds"]);
        assert!(
            report
                .evidence()
                .ends_with("mirrors.c:33: if (room[r][c] == '*') continue;")
        );
    }

    #[test]
    fn queues_again_on_ties() {
        let program =
            program("mirrors_depth_first.c").edit("cost >= best[r][c][d]", "cost > best[r][c][d]");
        program
            .tightly()
            .assert_fails("time-limit", "requeues-on-ties");
    }

    #[test]
    fn relaxes_depth_first() {
        // In C this takes a fraction of a second, so each step is made as dear as in a slow language:
        // by the clock, to be the same on every machine.
        let slowly = "struct timespec from, to;
            timespec_get(&from, TIME_UTC);
            do timespec_get(&to, TIME_UTC);
            while (to.tv_sec == from.tv_sec && to.tv_nsec < from.tv_nsec + 1500);
            best[r][c][d] = cost;";
        program("mirrors_depth_first.c")
            .edit("best[r][c][d] = cost;", slowly)
            .edit("<stdio.h>", "<stdio.h>\n#include <time.h>")
            .with("--small-maps 12 --time-limit 1")
            .check()
            .assert_fails("time-limit", "relaxes-depth-first");
    }

    #[test]
    fn keeps_a_visited_set_for_each_path() {
        let program = program("mirrors_depth_first.c")
            .edit("cost >= best[r][c][d]", "on_path[r][c] >> d % 2 & 1");
        program
            .tightly()
            .assert_fails("time-limit", "tries-every-path");
    }

    #[test]
    fn leaves_out_a_start_direction() {
        let program = program("mirrors.c").edit("d < 4; d++) deque", "d < 3; d++) deque");
        program.check().assert_small_and_wrong("missing-start");
    }

    #[test]
    fn always_turns() {
        let program = program("mirrors.c").edit(
            "offer((struct beam){r, c, at.d,",
            "if (room[r][c] != '!') offer((struct beam){r, c, at.d,",
        );
        program.check().assert_small_and_wrong("always-turns");
    }

    #[test]
    fn turns_anywhere() {
        let program = program("mirrors.py").edit("room[r][c] == \"!\" and ", "");
        program.check().assert_small_and_wrong("turns-anywhere");
    }
}

mod swans {
    use super::*;

    #[test]
    fn melts_before_the_first_look() {
        let program = program("swans_bisect.c").edit("low = 0", "low = 1");
        program.check().assert_small_and_wrong("melts-first");
    }

    #[test]
    fn hangs_with_no_ice() {
        // It looks only after some ice has melted.
        let program = program("swans.c")
            .edit("for (;; day++)", "for (int water = tail;; day++)")
            .edit("if (find(swans[0])", "if (tail > water && find(swans[0])");
        let report = program.tightly();
        assert_eq!(
            (report.mistakes(), report.size().0 * report.size().1),
            (vec!["melts-first"], 2)
        );
    }

    #[test]
    fn merges_a_day_late() {
        let program = program("swans.c").edit("int end = tail;\n        join(head, end);", "int end = tail;\n        join(day ? before : 0, day ? head : end);\n        before = head;");
        program
            .edit("head = 0;", "head = 0, before = 0;")
            .check()
            .assert_small_and_wrong("merge-timing");
    }

    #[test]
    fn merges_a_day_early() {
        let program = program("swans.c").edit("next >= 0 && *symbol(next) != 'X'", "next >= 0");
        program.check().assert_small_and_wrong("merge-timing");
    }

    #[test]
    fn recurses_deeply() {
        let report = program("swans_bisect.c").briefly().check();
        assert_eq!(report.verdict(), "accepted");
        assert!(
            report.json["warnings"][0]
                .as_str()
                .unwrap()
                .starts_with("Deep recursion")
        );
    }

    #[test]
    fn recurses_too_deeply_for_its_stack() {
        let program = program("swans_bisect.c").briefly().with("--stack-limit 1");
        program
            .check()
            .assert_fails("runtime-error", "deep-recursion");
    }

    #[test]
    fn bisects_one_too_low() {
        let report = program("swans_bisect.c")
            .edit("high = 1499", "high = 1498")
            .briefly()
            .check();
        assert_eq!(
            report.assert_fails("wrong-answer", "answer-cap").size(),
            (1500, 1500)
        );
    }

    #[test]
    fn has_no_room_for_the_terminator() {
        let program = program("swans.c")
            .edit("[1500][1501]; int", "[1500][1500]; int")
            .briefly();
        let run = program.run(&[]);
        for phrase in [
            "fails at 1500 x 1500, passes at 1499 x 1499",
            "[no-room-for-terminator]",
            "swans.c:6: static struct",
        ] {
            assert!(run.stdout.contains(phrase), "{run:?}");
        }
    }

    #[test]
    fn searches_afresh_every_day() {
        let program = program("swans_bisect.c").edit("(low + high) / 2", "low");
        let program = program.with("--small-maps 12 --time-limit 1");
        program.check().assert_fails("time-limit", "searches-daily");
    }

    #[test]
    fn forgets_the_swans_water_but_swims_on_from_yesterdays_ice() {
        let program = program("swans.cpp").edit("!= 'X') shore", "== '.') shore");
        program.check().assert_small_and_wrong("swan-is-not-water");
    }

    #[test]
    fn forgets_that_a_swan_is_on_water() {
        let program = program("swans.c").edit(
            "*symbol(next) == 'X')",
            "*symbol(next) == 'X' && *symbol(queue[at]) != 'L')",
        );
        let report = program
            .edit("for (;; day++)", "for (; head < tail; day++)")
            .edit(
                "printf(\"%d\\n\", day)",
                "printf(\"%d\\n\", head < tail ? day : -1)",
            )
            .check();
        report.assert_small_and_wrong("swan-is-not-water");
    }
}

mod unlisted {
    use super::*;

    #[test]
    fn a_fault_with_no_model_is_caught_and_not_named() {
        let program =
            program("mirrors.c").edit("\"%d\\n\", answer", "\"%d\\n\", answer == 5 ? 6 : answer");
        let report = program.check();
        report.assert_small_and_wrong("goes-wrong-at");
    }

    #[test]
    fn a_border_that_is_treated_differently_shows_under_reflection() {
        let program = program("laser.c").edit("c >= cols ||", "c >= cols || (c == 0 && d == 2) ||");
        let report = program.check();
        assert_eq!(report.mistakes(), ["goes-wrong-at", "asymmetric"]);
        // The beam cannot go up the first column, which shows only when it starts below.
        assert!(report.evidence().contains("change places in reading order"));
    }

    #[test]
    fn the_border_is_blamed_only_if_a_frame_cures_it() {
        let program = |right, wrong| program("laser.c").edit(right, wrong).check();
        let is_blamed = |report: crate::support::Report| report.evidence().contains("a frame of *");
        assert!(is_blamed(program("r < 0 ||", "r <= 0 ||")));
        assert!(!is_blamed(program(
            "n\", answer",
            "n\", answer == 2 ? 3 : answer"
        )));
    }

    #[test]
    fn undefined_behaviour_fails_a_program_whose_answers_are_right() {
        let overflow = "volatile int big = 2147483647;\nbig += answer;\nprintf(";
        let report = program("mirrors.c")
            .edit("printf(", overflow)
            .briefly()
            .check();
        let report = report.assert_fails("undefined-behaviour", "undefined-behaviour");
        assert!(report.evidence().ends_with("mirrors.c:40: big += answer;"));
    }

    #[test]
    fn an_index_error_is_traced_to_its_line() {
        let report = program("mirrors.py")
            .edit("0 <= c < side", "0 <= c")
            .check();
        assert!(
            report
                .assert_fails("runtime-error", "out-of-bounds")
                .evidence()
                .contains("mirrors.py:15: while")
        );
    }

    #[test]
    fn text_beside_the_answer_and_an_exit_status_are_named() {
        let chatty = program("mirrors.c").edit("printf(\"", "printf(\"answer: ");
        chatty.check().assert_fails("wrong-answer", "extra-output");
        let gloomy = program("mirrors.c").edit("return 0;", "return 3;");
        gloomy.check().assert_fails("runtime-error", "exit-status");
    }
}

//! Which processes there are, and what they use: from `/proc`, or from `ps` where there is none.

use std::fs;
use std::process::Command;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, RawPid, getpid};

#[derive(Clone, Copy, Debug)]
pub struct Process {
    pub id: Pid,
    parent: RawPid,
    group: RawPid,
    /// Of its first thread, as `ps` shows it.
    state: char,
    /// Its CPU time, and that of the children that it has waited for.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// In clock ticks since boot, or 0 if unknown.
    started: u64,
}

impl Process {
    /// Whether none of its threads is running, waiting for a core or waiting for a disk.
    pub fn is_asleep(&self) -> bool {
        let is_awake = |state| matches!(state, 'R' | 'D' | 'U');
        let threads = fs::read_dir(format!("/proc/{}/task", self.id));
        let mut states = threads
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|thread| {
                let stat = fs::read(thread.path().join("stat")).ok()?;
                fields_after_name(&stat).first()?.chars().next()
            });
        !is_awake(self.state) && !states.any(is_awake)
    }
}

/// The group that `leader` leads, and whatever descends from it.
pub fn family(leader: Pid) -> Vec<Process> {
    let everyone = match listed_ids() {
        Some(ids) => {
            // Reading every process's state would take much of a core.
            let given_since = ids_given_since(leader);
            ids.into_iter()
                .filter(|&id| given_since(id))
                .filter_map(read_stat)
                .collect()
        }
        None => from_ps(),
    };
    let (mut family, mut others): (Vec<_>, Vec<_>) = everyone
        .into_iter()
        .partition(|process| process.id == leader || process.group == leader.as_raw_pid());
    let mut next = 0;
    while let Some(&Process { id, .. }) = family.get(next) {
        family.extend(others.extract_if(.., |process| process.parent == id.as_raw_pid()));
        next += 1;
    }
    family
}

/// The processes younger than this one whose environment has an entry that starts with `prefix`,
/// each with the rest of that entry.
pub fn marked(prefix: &str) -> Vec<(Pid, String)> {
    let Some(us) = read_stat(getpid()) else {
        return Vec::new();
    };
    let mark = |process: Process| {
        let environment = fs::read(format!("/proc/{}/environ", process.id)).ok()?;
        let mut entries = environment.split(|&byte| byte == 0);
        let rest = entries.find_map(|entry| entry.strip_prefix(prefix.as_bytes()))?;
        Some((process.id, String::from_utf8_lossy(rest).into_owned()))
    };
    let everyone = listed_ids().into_iter().flatten().filter_map(read_stat);
    let younger = everyone.filter(|process| process.started >= us.started);
    younger.filter_map(mark).collect()
}

/// The most memory that a process has held since its `exec`.
pub fn peak_memory(id: Pid) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: u64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes << 10)
}

fn listed_ids() -> Option<Vec<Pid>> {
    fs::metadata("/proc/self/stat").ok()?;
    let entries = fs::read_dir("/proc").ok()?.flatten();
    Some(
        entries
            .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
            .collect(),
    )
}

/// Tells whether an id may have been given out since `first`. Ids rise, and then wrap round.
fn ids_given_since(first: Pid) -> impl Fn(Pid) -> bool {
    let loads = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let latest = loads
        .split_whitespace()
        .nth(4)
        .and_then(|id| id.parse::<RawPid>().ok());
    move |id| {
        let (id, first) = (id.as_raw_pid(), first.as_raw_pid());
        id >= first || latest.is_none_or(|latest| latest < first && id <= latest)
    }
}

/// The name is in brackets, and may itself hold blanks, brackets and bytes that are no text.
fn fields_after_name(stat: &[u8]) -> Vec<&str> {
    let tail = stat.rsplit(|&byte| byte == b')').next().unwrap_or_default();
    let tail = str::from_utf8(tail).unwrap_or_default();
    tail.split_whitespace().collect()
}

fn read_stat(id: Pid) -> Option<Process> {
    let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
    let fields = fields_after_name(&stat);
    // They are numbered as in proc(5).
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let ticks = field(14)? + field(15)? + field(16)? + field(17)?;
    Some(Process {
        id,
        parent: field(4)? as RawPid,
        group: field(5)? as RawPid,
        state: fields.first()?.chars().next()?,
        time: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
        memory: field(24)? * page_size() as u64,
        started: field(22)?,
    })
}

fn from_ps() -> Vec<Process> {
    let mut ps = Command::new("ps");
    ps.arg("-A").env("LC_ALL", "C");
    for column in ["pid=", "ppid=", "pgid=", "state=", "rss=", "time="] {
        ps.args(["-o", column]);
    }
    let table = ps.output().map(|ps| ps.stdout).unwrap_or_default();
    let table = String::from_utf8_lossy(&table);
    table.lines().filter_map(parse_ps_line).collect()
}

fn parse_ps_line(line: &str) -> Option<Process> {
    let fields: Vec<_> = line.split_whitespace().collect();
    let [id, parent, group, state, kilobytes, time] = fields[..] else {
        return None;
    };
    let add_part = |sum: f64, part: &str| Some(sum * 60.0 + part.parse::<f64>().ok()?);
    let seconds = time.split(':').try_fold(0.0, add_part)?;
    Some(Process {
        id: Pid::from_raw(id.parse().ok()?)?,
        parent: parent.parse().ok()?,
        group: group.parse().ok()?,
        state: state.chars().next()?,
        time: Duration::try_from_secs_f64(seconds).ok()?,
        memory: kilobytes.parse::<u64>().ok()? << 10,
        started: 0,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_of_ps_are_read_in_both_time_formats() {
        let bsd = parse_ps_line("  501     1   499 Ss  2048   1:02.50").unwrap();
        assert_eq!((bsd.id.as_raw_pid(), bsd.parent, bsd.group), (501, 1, 499));
        assert_eq!((bsd.memory, bsd.time.as_millis()), (2 << 20, 62_500));
        assert_eq!(
            parse_ps_line("7 1 7 R 0 01:00:03").unwrap().time.as_secs(),
            3603
        );
    }
}

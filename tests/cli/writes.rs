//! A write loses nothing: not another program's change, nor who may read and write the file.

use std::fs::File;
use std::process::Stdio;

use crate::sandbox::*;

#[test]
fn a_file_that_another_run_is_writing_is_left_alone() {
    let sandbox = Sandbox::with("- One \n");
    let held = File::open(sandbox.path("CHANGELOG.md")).unwrap();
    held.lock_shared().unwrap();
    sandbox
        .run("fmt")
        .assert_fails_with(&["CHANGELOG.md", "another program is writing it"]);
    held.unlock().unwrap();
    assert_eq!(sandbox.read("CHANGELOG.md"), "- One \n");
}

#[test]
fn of_two_runs_at_once_each_lands_or_says_that_it_did_not() {
    for _ in 0..20 {
        let sandbox = Sandbox::with("- It occured\n- Two \n");
        let runs = ["check --fix", "fmt"].map(|arguments| {
            let mut command = sandbox.changelint(arguments);
            command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()
        });
        let [fix, format] = runs.map(|run| run.unwrap().wait().unwrap().code());
        let text = sandbox.read("CHANGELOG.md");
        assert_eq!(fix, Some(if text.contains("occurred") { 0 } else { 2 }));
        assert_eq!(format, Some(if text.contains("Two\n") { 0 } else { 2 }));
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::os::unix::process::CommandExt;

    use super::*;

    const ACL: &str = "system.posix_acl_access";
    const NOBODY: u32 = 65534;

    /// `user::rw- user:nobody:rw- group::r-- mask::rw- other::r--`, as the kernel stores it.
    fn acl() -> Vec<u8> {
        let mut bytes = 2_u32.to_le_bytes().to_vec();
        for (tag, rights) in [(1_u16, 6_u16), (2, 6), (4, 4), (16, 6), (32, 4)] {
            bytes.extend(tag.to_le_bytes());
            bytes.extend(rights.to_le_bytes());
            bytes.extend(if tag == 2 { NOBODY } else { u32::MAX }.to_le_bytes());
        }
        bytes
    }

    #[test]
    fn a_write_keeps_the_acl_and_the_extended_attributes() {
        for (name, value) in [(ACL, acl()), ("user.origin", b"kept".to_vec())] {
            let sandbox = Sandbox::with("- One \n");
            let path = sandbox.path("CHANGELOG.md");
            if xattr::set(&path, name, &value).is_err() {
                eprintln!("skipped: this file system has no `{name}`");
                continue;
            }
            assert_eq!(sandbox.run("fmt").code, 0);
            assert_eq!(sandbox.read("CHANGELOG.md"), "- One\n");
            assert_eq!(xattr::get(&path, name).unwrap(), Some(value));
        }
    }

    #[test]
    fn a_write_does_not_give_the_file_its_folders_default_acl() {
        let sandbox = Sandbox::with("- One \n");
        if xattr::set(sandbox.path(""), "system.posix_acl_default", &acl()).is_err() {
            return eprintln!("skipped: this file system has no ACLs");
        }
        assert_eq!(sandbox.run("fmt").code, 0);
        assert_eq!(xattr::get(sandbox.path("CHANGELOG.md"), ACL).unwrap(), None);
    }

    #[test]
    fn a_write_keeps_the_owner_and_group_or_is_refused() {
        let sandbox = Sandbox::with("- One \n");
        let path = sandbox.path("CHANGELOG.md");
        if chown(&path, Some(1234), Some(5678)).is_err() {
            return eprintln!("skipped: only the superuser can give a file away");
        }
        // Another user may not be able to reach the folder that the program was built in.
        let program = sandbox.path("changelint");
        let mut copy = sandbox.command("cp");
        finish(copy.arg(env!("CARGO_BIN_EXE_changelint")).arg(&program), "");
        fs::set_permissions(sandbox.path(""), Permissions::from_mode(0o777)).unwrap();
        for (mode, cause) in [(0o644, "Permission denied"), (0o666, "owner and group")] {
            fs::set_permissions(&path, Permissions::from_mode(mode)).unwrap();
            let mut command = sandbox.command(program.to_str().unwrap());
            finish(command.arg("fmt").uid(NOBODY).gid(NOBODY), "").assert_fails_with(&[cause]);
            assert_eq!(sandbox.read("CHANGELOG.md"), "- One \n");
        }
        assert_eq!(sandbox.run("fmt").code, 0);
        let written = fs::metadata(&path).unwrap();
        assert_eq!(
            (written.uid(), written.gid(), written.len()),
            (1234, 5678, 6)
        );
    }
}

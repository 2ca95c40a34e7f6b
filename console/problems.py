"""What a command says when it cannot go on."""

# sysexits.h's EX_CONFIG. The systemd unit does not restart after it.
NEEDS_THE_HOST = 78


class Problem(Exception):
    """An error that the host must fix. Its text is one sentence with the cause and the fix."""

    exit_code = NEEDS_THE_HOST


class PassingProblem(Problem):
    """A temporary error that a retry may get past, such as an outage."""

    exit_code = 1

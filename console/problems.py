"""What a command says when it cannot go on."""

# sysexits.h's EX_CONFIG. The systemd unit does not restart after it.
NEEDS_THE_HOST = 78


class Problem(Exception):
    """Something that the host must mend. Its text is one sentence with the cause and the way on."""

    exit_code = NEEDS_THE_HOST


class PassingProblem(Problem):
    """Something that may be over at the next try, such as an outage."""

    exit_code = 1

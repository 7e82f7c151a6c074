"""Large scripts and data, each as a function of its size."""
import os
from typing import Callable, NamedTuple

# 2 GB of address space and 1,024 descriptors.
CAPPED = ["prlimit", f"--as={2 << 30}", "--nofile=1024"]


class Workload(NamedTuple):
    size: int
    # Takes the size and a folder, and gives the script and its output.
    make: Callable


WORKLOADS = {}


def workload(size):
    def register(make):
        WORKLOADS[make.__name__] = Workload(size, make)
    return register


@workload(1_000_000)
def long_list(n, _):
    return f"""
        x=`{{/bin/sh -c 'seq -f %.0f {n}'}}
        y=a^$x^$x
        joined=$"y
        ~ $joined *' '$y($#y) && echo $#y $y($#y)
        for(i in $x) last=$i
        *=$x
        while(! ~ $#* 1) shift
        echo $last $*
    """, f"{n} a{n}{n}\n{n} {n}\n"


@workload(50_000)
def appends(n, _):
    return f"""
        s=''
        for(i in `{{seq {n}}}) {{ x=($x $i); y=($i $y); s=$s^. }}
        echo $#x $x({n}) $y(1)
        echo -n $s | wc -c
    """, f"{n} {n} {n}\n{n}\n"


@workload(1_000)
def small_slices(n, _):
    """All the big lists together would not fit in the address space."""
    return f"""
        fn last_two {{ shift 99998; $name=$* }}
        big=`{{seq 100000}}
        for(i in `{{seq {n}}}) {{
            list=($big $i); first_$i=$list(1-2)
            name=last_$i; last_two $big(2-) $i
        }}
        big=(); list=()
        echo $first_{n} $last_{n}
    """, f"1 2 100000 {n}\n"


@workload(10_000_000)
def captured_word(n, folder):
    (folder / "word").write_text("w" * n)
    return "x=`{cat word}; echo -n $x$x | wc -c", f"{2 * n}\n"


@workload(10_000_000)
def literal_word(n, _):
    return f"x={'w' * n}\necho -n $x | wc -c", f"{n}\n"


@workload(10_000_000)
def here_document(n, _):
    return "x=a\nwc -c <<E\n$x\n" + ("." * 49 + "\n") * (n // 50) + "E\n", f"{n + 2}\n"


def lines(n):
    return "".join(f"x=($x {i})\n" if i % 2 else f"~ $x(1) {i} && echo\n" for i in range(n))


@workload(100_000)
def flat_script(n, _):
    return lines(n) + "echo $#x", f"{n // 2}\n"


@workload(100_000)
def long_function(n, _):
    return "fn f {\n" + lines(n) + "}\nf; fn f; echo $#x", f"{n // 2}\n"


@workload(10_000)
def chains(n, _):
    return "\n".join([
        "x=a;" * n + "echo $x",
        "~ $x a && " * n + "echo and",
        "echo pipe" + " | cat" * (n // 5),
        "echo -n " + "$x^" * n + "b | wc -c",
        "if(~ $x 0) echo 0",
        *(f"if not if(~ $x {i}) echo {i}" for i in range(n)),
        "if not echo none",
    ]), f"a\nand\npipe\n{n + 1}\nnone\n"


def recursion(n, call):
    return f"""
        fn f {{ if(~ $#* 0) echo end; if not {{ shift; {call} }} }}
        f `{{seq {n}}}
    """, "end\n"


@workload(100_000)
def deep_calls(n, _):
    return recursion(n, "x=1 f $* >[2=1]")


@workload(100_000)
def deep_eval(n, _):
    return recursion(n, "eval 'f $*'")


@workload(100_000)
def deep_backquotes(n, _):
    return recursion(n, "echo `{f $*}")


@workload(100_000)
def deep_pipelines(n, _):
    return recursion(n, "f $* | cat")


@workload(100_000)
def deep_dot_files(n, folder):
    (folder / "again").write_text("if(~ $#x 0) echo end; if not { x=$x(2-); . ./again }\n")
    return f"x=`{{seq {n}}}; . ./again", "end\n"


@workload(10_000_000)
def many_stars(n, folder):
    (folder / "word").write_text("a" * n)
    return """
        x=`{cat word}
        p='*a*a*a*a*a*a*a*a*b'
        ~ $x *a*a*a*a*a*a*a*a*b || eval '~ $x^b' $p && echo right
    """, "right\n"


@workload(100_000)
def big_directory(n, folder):
    (folder / "d").mkdir()
    # Links are much cheaper to make than files, up to the number that a file may have.
    for i in range(n):
        if i % 1000 == 0:
            original = folder / f"d/{i:06}"
            original.touch()
        else:
            os.link(original, f"{folder}/d/{i:06}")
    return "x=d/*; y=*/*7; echo $#x $x($#x) $#y", f"{n} d/{n - 1:06} {n // 10}\n"


@workload(2_000)
def background_jobs(n, folder):
    os.mkfifo(folder / "gate")
    # Each job waits for the end of the gate, so all of them are alive at once.
    return f"""
        {{
            for(i in `{{seq {n}}}) {{
                /bin/sh -c 'read x; exit 7' <[0=4] >[3=] &
                jobs=($apid $jobs)
            }}
        }} <>[3]gate <[4]gate
        for(job in $jobs) {{ wait $job; ~ $status 7 && ended=($ended $job) }}
        echo $#ended
    """, f"{n}\n"


@workload(20_000)
def substitutions(n, _):
    return f"""
        before=/proc/$pid/fd/*
        for(i in `{{seq {n}}}) cat < <{{echo $i}} >/dev/null
        after=/proc/$pid/fd/*
        zombies=`{{cat /proc/$pid/task/$pid/children}}
        ~ $#after $#before && ~ $#zombies ? && echo clean
    """, "clean\n"


@workload(10_000_000)
def long_loop(n, _):
    return f"""
        fn peak {{ grep VmHWM /proc/$pid/status }}
        inner=`{{seq {n // 1000}}}
        before=`{{peak}}
        for(i in `{{seq 1000}}) for(j in $inner) x=($i a-word-too-long-to-be-inline^$j)
        after=`{{peak}}
        test `{{expr $after(2) - $before(2)}} -lt 2000 && echo $x
    """, f"1000 a-word-too-long-to-be-inline{n // 1000}\n"


@workload(100_000)
def passing_names(n, _):
    """Names come and go, and the lines of eval outnumber its cache. Those in use must last."""
    return f"""
        kept_0=first; s=''
        fn show {{ echo $late $kept_0 }}
        for(i in `{{seq {n}}}) {{
            name_$i=$i; name_$i=()
            for(twice in 1 2) eval 'line_'^$i^'=$i; last=$line_'^$i^'; line_'^$i^'=()'
            s=.$s
        }}
        name=late; $name=$last; show
        s=`{{echo -n $s | wc -c}}; echo $s
        env | grep -c '^name_[0-9]'; true
    """, f"{n} first\n{n}\n0\n"

"""The commands that put tools and the name space to the test."""
from differential.forms import (PARTIAL_READERS, STREAMING_FILTERS, WAITING_FILTERS, Dialect,
                                command_form)
from differential.tree import series


class ToolForms:
    """A part of `Generator`."""

    # Tools in odd surroundings. Their messages are left out, as a tool may word a late one itself.

    @command_form(2)
    def failed_transfer(self, _):
        fault = self.pick(">/dev/full", ">[1=]", "<[0=] >/dev/null", "<$home/d >/dev/null",
                          "$home/sealed >/dev/null")
        tool = self.pick("cat", "sed p", "sort", "grep p", "tail -n 2", "wc -l", "uniq")
        return f"{{{{{tool} {fault}}} <$home/p.c >[2]/dev/null}}"

    @command_form(2)
    def leftover(self, _):
        """Shows how much of its input a tool takes."""
        reading = f"{{{self.pick(*PARTIAL_READERS)}; echo $status; cksum}}"
        return self.pick(f"{reading} <$home/p.c", f"{reading} <$home/long",
                         f"cat $home/p.c | {reading}")

    @command_form(1)
    def large_writer(self, _):
        """It lives to leave a file only if its reader takes everything."""
        writer = f"sh -c '/usr/bin/seq 100000 && echo whole >$0' {self.fresh('$home/told')}"
        return f"{{{{{writer}; n=1}} | {self.pick(*PARTIAL_READERS)}}} >[2]/dev/null"

    @command_form(0.5)
    def slow_writer(self, _):
        return ("sh -c 'printf p; /bin/sleep 0.01; echo q' | ",
                self.pick(*STREAMING_FILTERS, *WAITING_FILTERS))

    @command_form(1)
    def linked_descriptor(self, _):
        tool = self.pick("cat", "sed p", "sort", "grep p", "tail -n 2")
        name = self.pick("$home/input", "/dev/./stdin")
        return self.pick(f"echo p $x | {tool} {name}", f"{tool} {name} <$home/p.c")

    @command_form(1)
    def own_output(self, place):
        if not place.files:
            return None
        file = self.pick(*place.files)
        return f"{{{self.pick('sort', 'wc -l', 'grep -c p')} {file} >>{file} >[2]/dev/null}}"

    @command_form(1)
    def handler(self, _):
        return self.pick("fn sigint {echo interrupted}", "fn sigint {}", "fn sigint")

    @command_form(3)
    def awk(self, place):
        file = self.pick(*place.files, "/dev/null")
        return self.pick(f"awk -v 'n='^$#{self.name()} 'BEGIN {{print n * 3; exit n}}'",
                         "awk '{sum += $2} END {print sum}' $home/p.c",
                         f"awk '{{print $1 >>\"{file}\"}}' $home/p.c",
                         "awk 'BEGIN {print \"p\"; system(\"echo q\"); print 1}'",
                         "awk 'BEGIN {\"echo p\" | getline v; print v | \"cat\"}'",
                         "{n=1; awk 'BEGIN {print ENVIRON[\"n\"]}'}")

    @command_form(3, nests=True)
    def file_tools(self, place):
        """They work in a folder that nothing else uses."""
        room = self.fresh("$home/room")
        steps = [self.pick(f"cp $home/p.c {room}/a", f"cp -r $home/d {room}", f"touch {room}/b",
                           f"mv {room}/a {room}/b", f"ln -sf a {room}/b", f"chmod +x {room}/a",
                           f"cmp -s {room}/a {room}/b", f"rm -rf {room}/d", f"rm -f {room}/a",
                           f"readlink {room}/b", f"test -x {room}/b", f"rmdir {room}/d")
                 + " >[2]/dev/null" for _ in range(self.random.randint(2, 5))]
        return (f"{{mkdir -p {room}; ", series("; ", steps), "; ", self.command(place.inner()),
                f"; @{{builtin cd {room} && ls -F}}}}")

    # The name space

    @command_form(4)
    def shelved_file(self, place):
        """`$shelf` is a folder that one subject has embedded, and the others have on the disk."""
        reader = self.pick(*STREAMING_FILTERS, *WAITING_FILTERS)
        return self.pick(f"{reader} <$shelf/p.c", "tac $shelf/d/../p.c", "sed 1q $shelf/long",
                         ". $shelf/lib.rc p q", "test -f $shelf/d/p", "test -d $shelf/none",
                         "@{builtin cd $shelf/d && echo * ../?.? && cat p && tac p.c}",
                         "cmp -s $shelf/p.c $home/p.c",
                         *(f"cp $shelf/d/p {file}" for file in place.files))

    @command_form(6, nests=True, dialect=Dialect.PLAN9_SYSTEM)
    def environment_file(self, place):
        name = self.fresh("kept")
        reader = self.pick(f"cat /env/{name}", f"tac /env/{name}", f"rc -c 'echo $#{name}'",
                           f"rm /env/{name}", f"wc -c </env/{name}")
        return ("{", self.pick("{", "@{", "@{rfork e; "), self.block(place.inner(subshell=True), 2),
                f" {self.pick('>', '>>')}/env/{name}; {reader}}}; test -s /env/{name}}}")

    @command_form(4, dialect=Dialect.PLAN9_SYSTEM)
    def device(self, _):
        return self.pick("{test -f /env/x && tr '\\0' , </env/x}",
                         "echo $x >/fd/1", "echo p | cat /fd/0", "tac /fd/3 <[3]$home/p.c")

    @command_form(6, nests=True, dialect=Dialect.PLAN9_SYSTEM)
    def bind(self, place):
        point = self.fresh("$home/point")
        binding = f"bind {self.pick('', '-a ', '-bc ')}$home/d {point}"
        return (f"{{mkdir -p {point}; ", self.pick("{", "@{", "@{rfork n; "), binding, "; ",
                self.command(place.inner(subshell=True)), f"; cat {point}/p}}; ",
                f"test -f {point}/p.c && unmount {point}}}")

// Writes the man page and the completions for bash and zsh into the current folder.

#include "app/cli/Cli.h"
#include "model/base/Files.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <iostream>

using namespace benchtrail;

namespace {

bool isFlag(const Argument &argument)
{
    return argument.name.starts_with('-');
}

bool takesValue(const Argument &argument)
{
    return !std::holds_alternative<bool *>(argument.target);
}

std::vector<std::string> spellingsOf(const Argument &flag)
{
    const std::vector<std::string_view> parts = split(flag.name, ',');
    return {parts.begin(), parts.end()};
}

std::string withBackslashes(std::string_view text, std::string_view before)
{
    std::string result;
    for (const char c : text)
        result += contains(before, {&c, 1}) ? std::string{'\\', c} : std::string{c};
    return result;
}

std::string roff(std::string_view text)
{
    std::vector<std::string> lines;
    for (const std::string_view line : split(text, '\n'))
        lines.push_back("\\&" + withBackslashes(trimmed(line), "-"));
    return joined(lines, "\n.br\n");
}

std::string manPage()
{
    std::string commands;
    forEachUsage([&](const Usage &usage) {
        commands += fmt::format(".SS {}\n{}.\n", usage.name, roff(usage.summary));
        if (!usage.details.empty())
            commands += roff(usage.details) + "\n";
        for (const Argument &argument : usage.arguments) {
            if (argument.name == "--db" || argument.name == "--config")
                continue;
            const std::string value =
                argument.choices.empty() ? argument.valueName : joined(argument.choices, "|");
            commands +=
                fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff(joined(spellingsOf(argument), ", ")),
                            value.empty() ? "" : " " + roff(value), roff(argument.help));
        }
        commands += fmt::format(".PP\nExample:\n.br\n{}\n", roff(usage.example));
    });
    return fmt::format(R"(.TH BENCHTRAIL 1 2026-12-25 "benchtrail {}"
.nh
.ad l
.SH NAME
benchtrail, benchtrail-gui, benchtrail-hip \- find regressions in benchmarks
.SH SYNOPSIS
.B benchtrail
[\fICOMMAND\fR] [\fIARGUMENT\fR...]
.SH DESCRIPTION
{}
With no command, the window opens.
\fBbenchtrail\fR starts \fBbenchtrail\-gui\fR for the window and for pictures,
and \fBbenchtrail\-hip\fR for the GPU.
.PP
Every command takes \fB\-\-help\fR, \fB\-\-db\fR FILE and \fB\-\-config\fR FILE.
The manual is in \fIshare/doc/benchtrail\fR below the prefix.
.SH COMMANDS
{}.SH FILES
\fIbenchtrail.toml\fR, \fIbenchtrail.goldens.toml\fR and \fI.benchtrail/results.db\fR
are looked for from the current folder upward.
.SH EXIT STATUS
0 when done; 1 if a gate of \fB\-\-fail\-on\fR tripped; 2 for bad usage or input;
3 if the machine lacks something; 130 after Ctrl+C.
)",
                       split(versionText(), ' ').front(), tagline, commands);
}

std::string bashCompletion()
{
    std::vector<std::string> names;
    std::string choices;
    std::string flags;
    forEachUsage([&](const Usage &usage) {
        names.push_back(usage.name);
        std::string words = "--help";
        for (const Argument &argument : usage.arguments) {
            if (isFlag(argument))
                words += " " + joined(spellingsOf(argument), " ");
            if (!argument.choices.empty())
                choices += fmt::format("    '{} {}') words='{}' ;;\n", usage.name, argument.name,
                                       joined(argument.choices, " "));
        }
        flags += fmt::format("    '{} '*) [[ $2 == -* ]] && words='{}' ;;\n", usage.name, words);
    });
    return fmt::format(R"(# shellcheck shell=bash
_benchtrail() {{
    local words=''
    case "${{COMP_WORDS[1]}} $3" in
{}{}    esac
    ((COMP_CWORD == 1)) && words='{} --help --version'
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _benchtrail benchtrail
)",
                       choices, flags, joined(names, " "));
}

std::string zshCompletion()
{
    std::string names;
    std::string cases;
    forEachUsage([&](const Usage &usage) {
        names += fmt::format("        {}\n", shellQuoted(usage.name + ":" + usage.summary));
        cases += fmt::format("{})\n    _arguments --help \\\n", usage.name);
        for (const Argument &argument : usage.arguments) {
            const std::string value =
                !takesValue(argument)
                    ? ""
                    : fmt::format(":{}:{}", withBackslashes(argument.valueName, ":"),
                                  argument.choices.empty()
                                      ? "_files"
                                      : "(" + joined(argument.choices, " ") + ")");
            for (const std::string &flag :
                 isFlag(argument) ? spellingsOf(argument) : std::vector<std::string>())
                cases += fmt::format(
                    "        {} \\\n",
                    shellQuoted(fmt::format("*{}[{}]{}", flag,
                                            withBackslashes(argument.help, "[]:"), value)));
        }
        cases += "        '*:file:_files'\n    ;;\n";
    });
    return fmt::format(R"(#compdef benchtrail
if ((CURRENT == 2)); then
    local -a choices=(
{}    )
    _describe command choices || _files
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                       names, cases);
}

} // namespace

int main()
try {
    writeFile("benchtrail.1", manPage());
    writeFile("benchtrail.bash", bashCompletion());
    writeFile("_benchtrail", zshCompletion());
    return 0;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}

#include "model/answers/ViewLink.h"

#include <fmt/format.h>

#include <array>

namespace benchtrail {

std::span<const LinkFlag> linkFlags()
{
    static constexpr auto flags = std::to_array<LinkFlag>(
        {{"screen", "NAME", "The screen to show", &ViewLink::screen,
          "overview models compare triage collect sources sweeps"},
         {"incident", "ID", "The incident to select", &ViewLink::incident},
         {"model", "BENCHMARK", "The benchmark to select", &ViewLink::model},
         {"machine", "NAME", "The machine to show the model on", &ViewLink::machine},
         {"commit", "COMMIT", "The measured commit to select", &ViewLink::commit},
         {"range", "FROM..TO", "The range of measured commits to highlight", &ViewLink::range},
         {"filter", "WORDS", "The words to put in the filter box", &ViewLink::filter},
         {"only-machine", "NAME", "Show only this machine", &ViewLink::onlyMachine},
         {"days", "N", "Show only the last N days", &ViewLink::days, "7 30 90 365"},
         {"base", "REV", "Compare and Sweeps screens: the baseline revision", &ViewLink::base},
         {"head", "REV", "Compare and Sweeps screens: the revision to judge", &ViewLink::head},
         {"against", "BASELINE", "Compare: the baseline to use without --base", &ViewLink::against,
          "main tag golden"},
         {"across", "KEY=BASE,HEAD",
          "Compare screen: compare two machines, or two values of a parameter", &ViewLink::across},
         {"family", "NAME", "Sweeps screen: the benchmark family to show", &ViewLink::family},
         {"metric", "NAME", "Sweeps screen: the metric to show", &ViewLink::metric},
         {"x", "KEY", "Sweeps screen: the parameter on the horizontal axis", &ViewLink::sweptKey},
         {"ratio", "KEY", "Sweeps: what the ratios compare: revision, machine or a parameter",
          &ViewLink::ratioKey}});
    return flags;
}

std::vector<std::string> argumentsOf(const ViewLink &link)
{
    std::vector<std::string> arguments;
    for (const LinkFlag &flag : linkFlags()) {
        if (!(link.*flag.field).empty())
            arguments.push_back(fmt::format("--{}={}", flag.name, link.*flag.field));
    }
    return arguments;
}

} // namespace benchtrail

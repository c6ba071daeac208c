#include "model/base/Text.h"
#include "model/kernels/KernelNames.h"
#include "model/kernels/Matchers.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

namespace benchtrail {
namespace {

/// With more possible pairs than this, no nearest match could be trusted.
constexpr std::size_t mostPairs = 1'000'000;

using KeyOf = std::function<std::string(const Kernel &)>;
using Pairing = std::function<void(Unmatched &)>;

/// Groups the unmatched kernels by key, and calls `pairAmong` for each group that has both sides.
/// `pairAmong` sets the kernels that it pairs to null, and the others go back into `left`.
void forEachKey(Unmatched &left, const KeyOf &keyOf, const Pairing &pairAmong)
{
    if (left.base.empty() || left.head.empty())
        return;
    std::map<std::string, Unmatched> groups;
    for (const auto side : {&Unmatched::base, &Unmatched::head}) {
        for (const Kernel *kernel : std::exchange(left.*side, {}))
            (groups[keyOf(*kernel)].*side).push_back(kernel);
    }
    for (auto &[key, group] : groups) {
        if (!group.base.empty() && !group.head.empty())
            pairAmong(group);
        for (const auto side : {&Unmatched::base, &Unmatched::head})
            std::ranges::remove_copy(group.*side, std::back_inserter(left.*side), nullptr);
    }
}

void pairInOrder(Unmatched &group, std::vector<KernelPair> &pairs)
{
    for (std::size_t i = 0; i < std::min(group.base.size(), group.head.size()); ++i)
        pairs.push_back(
            {std::exchange(group.base[i], nullptr), std::exchange(group.head[i], nullptr)});
}

/// Which template arguments may differ between two builds of one kernel. A class never may: it is
/// all that tells elementwise<Add> from elementwise<Multiply>.
enum class Varying { Values, ValuesAndNumberTypes };

bool mayVary(std::string_view word, Varying varying)
{
    static const std::set<std::string_view> numberTypes = {
        "float",    "double", "int",  "long",         "short",          "char",
        "_Float16", "__half", "half", "hip_bfloat16", "__hip_bfloat16", "__nv_bfloat16"};
    return isDigit(word.front()) || word == "true" || word == "false"
           || (varying == Varying::ValuesAndNumberTypes && numberTypes.contains(word));
}

/// A name with a "?" in place of each argument that may vary, and the list of those arguments.
struct Template
{
    std::string form;
    std::vector<std::string> arguments;
};

Template templateOf(const Kernel &kernel, Varying varying)
{
    const std::string name = shortKernelName(kernel.symbol);
    const std::size_t start = std::min(name.find('<'), name.size());
    Template result{name.substr(0, start)};
    std::string word;
    for (const char c : name.substr(start) + ' ') {
        if (isLetter(c) || isDigit(c) || c == '_') {
            word += c;
            continue;
        }
        if (!word.empty() && mayVary(word, varying))
            result.arguments.push_back(std::exchange(word, "?"));
        result.form += std::exchange(word, {});
        if (c != ' ') // demanglers differ in their spacing
            result.form += c;
    }
    return result;
}

/// Tracks the candidate with the most equal arguments. `index` is empty if there is a tie.
struct Nearest
{
    void offer(std::size_t candidate, int equalArguments)
    {
        if (equalArguments >= best)
            index = equalArguments > best ? std::optional(candidate) : std::nullopt;
        best = std::max(best, equalArguments);
    }

    int best = -1;
    std::optional<std::size_t> index;
};

void pairNearest(Unmatched &group, Varying varying, std::vector<KernelPair> &pairs)
{
    if (group.base.size() * group.head.size() > mostPairs)
        return;
    std::vector<Template> heads;
    heads.reserve(group.head.size());
    for (const Kernel *kernel : group.head)
        heads.push_back(templateOf(*kernel, varying));
    std::vector<Nearest> toBase(group.base.size());
    std::vector<Nearest> toHead(group.head.size());
    for (std::size_t b = 0; b < group.base.size(); ++b) {
        const std::vector<std::string> arguments = templateOf(*group.base[b], varying).arguments;
        for (std::size_t h = 0; h < heads.size(); ++h) {
            int equal = 0;
            for (std::size_t i = 0; i < std::min(arguments.size(), heads[h].arguments.size()); ++i)
                equal += arguments[i] == heads[h].arguments[i] ? 1 : 0;
            toBase[b].offer(h, equal);
            toHead[h].offer(b, equal);
        }
    }
    for (std::size_t b = 0; b < group.base.size(); ++b) {
        if (const std::optional<std::size_t> h = toBase[b].index; h && toHead[*h].index == b)
            pairs.push_back(
                {std::exchange(group.base[b], nullptr), std::exchange(group.head[*h], nullptr)});
    }
}

} // namespace

void matchFunctions(Unmatched &left, std::vector<KernelPair> &pairs)
{
    const Pairing inOrder = [&](Unmatched &group) { pairInOrder(group, pairs); };
    const KeyOf bySymbol = [](const Kernel &kernel) { return kernel.symbol; };
    const KeyOf byName = [](const Kernel &kernel) { return stableKernelName(kernel.symbol); };
    for (const KeyOf &keyOf : {bySymbol, byName}) {
        // Several source files of a library may each have a kernel of one name.
        forEachKey(
            left,
            [&](const Kernel &kernel) {
                return keyOf(kernel) + ' ' + std::to_string(kernel.codeDigest);
            },
            inOrder);
        forEachKey(left, keyOf, inOrder);
    }
    for (const Varying varying : {Varying::Values, Varying::ValuesAndNumberTypes})
        forEachKey(
            left, [&](const Kernel &kernel) { return templateOf(kernel, varying).form; },
            [&](Unmatched &group) { pairNearest(group, varying, pairs); });
}

} // namespace benchtrail

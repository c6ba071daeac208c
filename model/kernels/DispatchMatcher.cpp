// Aligns the kernels of each IREE function, as diff aligns lines: a longest common subsequence in
// which likelier pairs weigh more.

#include "model/base/Text.h"
#include "model/kernels/KernelNames.h"
#include "model/kernels/Matchers.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

namespace benchtrail {
namespace {

/// An alignment needs a byte for each possible pair. Above this many, kernels are matched only by
/// their whole names.
constexpr std::size_t mostPairs = 200'000'000;

/// A kernel whose name parts are interned as numbers, so that comparing them is cheap.
struct Dispatch
{
    const Kernel *kernel = nullptr;
    std::pair<std::uint64_t, std::uint64_t> position;
    int family = 0;
    int description = 0;
    int operation = 0;
    int types = 0;
    /// The number of elements, which a reshape keeps; 0 without a shape.
    std::uint64_t volume = 0;
    std::int64_t codeDigest = 0;
    double buffers = -1;
    /// The first dimensions that are not 1, and how many of them there are.
    std::array<std::uint32_t, 8> dimensions{};
    std::size_t rank = 0;
    Dispatch *partner = nullptr;
    const Kernel *sharedKernel = nullptr;
};

using Dispatches = std::vector<Dispatch>;

/// Maps operations that IREE has renamed into one another to one common name.
std::string familyOf(const std::string &operation)
{
    static const std::map<std::string, std::string> families = {
        {"matmul", "matmul"},     {"matvec", "matmul"},       {"vecmat", "matmul"},
        {"contract", "matmul"},   {"mmt4d", "matmul"},        {"conv", "conv"},
        {"pooling", "conv"},      {"elementwise", "generic"}, {"generic", "generic"},
        {"reduction", "generic"}, {"transpose", "generic"}};
    for (const std::string_view word : split(operation, '_')) {
        if (const auto family = families.find(std::string(word)); family != families.end())
            return family->second;
    }
    return operation;
}

class DispatchReader
{
public:
    Dispatch read(const Kernel &kernel, const DispatchName &name)
    {
        Dispatch dispatch{&kernel,
                          name.position,
                          idOf(familyOf(name.operation)),
                          idOf(name.description),
                          idOf(name.operation),
                          idOf(name.types),
                          name.shape.empty() ? 0U : 1U,
                          kernel.codeDigest,
                          kernel[Fact::Buffers].value_or(-1)};
        for (const std::string_view text : split(name.shape, 'x')) {
            constexpr double dynamic = 4'294'967'291; // a prime, so that no product imitates it
            const auto size =
                static_cast<std::uint32_t>(std::min(parseNumber(text).value_or(dynamic), dynamic));
            dispatch.volume *= size;
            if (!text.empty() && size != 1 && dispatch.rank < dispatch.dimensions.size())
                dispatch.dimensions[dispatch.rank++] = size;
        }
        return dispatch;
    }

private:
    int idOf(const std::string &text)
    {
        return m_ids.try_emplace(text, static_cast<int>(m_ids.size())).first->second;
    }

    std::unordered_map<std::string, int> m_ids;
};

float shareOfEqualDimensions(const Dispatch &one, const Dispatch &other)
{
    // Compare from the last dimension, since a batch dimension may appear or vanish at the front.
    int equal = 0;
    for (std::size_t i = 1; i <= std::min(one.rank, other.rank); ++i)
        equal += one.dimensions[one.rank - i] == other.dimensions[other.rank - i] ? 1 : 0;
    return equal == 0
               ? 0
               : static_cast<float>(equal) / static_cast<float>(std::max(one.rank, other.rank));
}

bool hasSameCode(const Dispatch &one, const Dispatch &other)
{
    return one.codeDigest != 0 && one.codeDigest == other.codeDigest;
}

/// Scores how likely two kernels are to be the same one. 0 means that they must not be paired.
float likeness(const Dispatch &one, const Dispatch &other)
{
    if (one.family != other.family)
        return 0;
    float score = 10;
    if (one.description != other.description) {
        score = one.volume != 0 && one.volume == other.volume
                    ? 6
                    : 4 * shareOfEqualDimensions(one, other);
        score +=
            (one.operation == other.operation ? 1.F : 0) + (one.types == other.types ? 1.F : 0);
        if (score < 3)
            return 0;
    }
    return score + (hasSameCode(one, other) ? 5.F : 0) + (one.buffers == other.buffers ? 0.5F : 0);
}

void pair(Dispatch &base, Dispatch &head)
{
    base.partner = &head;
    head.partner = &base;
}

void align(Dispatches &base, Dispatches &head)
{
    enum class Move : std::uint8_t { SkipBase, SkipHead, Pair };
    // Filled from the end, so that of equal choices the earliest is taken.
    std::vector<Move> moves(base.size() * head.size());
    std::vector<float> best(head.size() + 1);
    std::vector<float> below(head.size() + 1);
    for (std::size_t b = base.size(); b-- > 0; best.swap(below)) {
        for (std::size_t h = head.size(); h-- > 0;) {
            const float score = likeness(base[b], head[h]);
            const float paired = score + below[h + 1];
            const float skipped = std::max(below[h], best[h + 1]);
            const bool pairs = score > 0 && paired >= skipped;
            moves[b * head.size() + h] = pairs                     ? Move::Pair
                                         : below[h] >= best[h + 1] ? Move::SkipBase
                                                                   : Move::SkipHead;
            best[h] = pairs ? paired : skipped;
        }
    }
    for (std::size_t b = 0, h = 0; b < base.size() && h < head.size();) {
        const Move move = moves[b * head.size() + h];
        if (move == Move::Pair)
            pair(base[b], head[h]);
        b += move == Move::SkipHead ? 0 : 1;
        h += move == Move::SkipBase ? 0 : 1;
    }
}

using ByDescription = std::map<int, std::vector<Dispatch *>>;

ByDescription byDescription(Dispatches &all)
{
    ByDescription alike;
    for (Dispatch &dispatch : all)
        alike[dispatch.description].push_back(&dispatch);
    return alike;
}

/// Pairs the kernels that the alignment missed because they changed order. Such a kernel is
/// recognised by equal code, or by being the only one with its description.
void pairMoved(const ByDescription &base, const ByDescription &head)
{
    for (const auto &[description, ofBase] : base) {
        const auto ofHead = head.find(description);
        if (ofHead == head.end())
            continue;
        const bool isUnique = ofBase.size() == 1 && ofHead->second.size() == 1;
        for (Dispatch *one : ofBase) {
            for (Dispatch *other : ofHead->second) {
                if (!one->partner && !other->partner && (isUnique || hasSameCode(*one, *other)))
                    pair(*one, *other);
            }
        }
    }
}

/// IREE lets equal dispatches share one kernel, and splits it when they stop being equal. So an
/// unpaired kernel was split off from a twin, a kernel with the same description, if the twin has
/// lost at least as many calls as the unpaired kernel has.
void findSharedKernels(const ByDescription &side)
{
    const auto callsOf = [](const Dispatch *one) {
        return (*one->kernel)[Fact::Calls].value_or(0);
    };
    for (const auto &[description, twins] : side) {
        for (const Dispatch *twin : twins) {
            double lostCalls =
                twin->partner && callsOf(twin) > 0 ? callsOf(twin->partner) - callsOf(twin) : 0;
            for (std::size_t i = 0; i < twins.size() && lostCalls > 0; ++i) {
                Dispatch *lone = twins[i];
                if (lone->partner || lone->sharedKernel || callsOf(lone) == 0
                    || callsOf(lone) > lostCalls)
                    continue;
                lone->sharedKernel = twin->partner->kernel;
                lostCalls -= callsOf(lone);
            }
        }
    }
}

/// Finds splits when call counts are unknown. A dispatch that shares an earlier kernel leaves a gap
/// in the numbering. So a kernel was split off if it fills such a gap and has a twin whose number
/// did not change.
void findSharedKernelsByNumber(const ByDescription &side, const Dispatches &other)
{
    const auto fillsGap = [&](const Dispatch &lone) {
        const auto next = std::ranges::lower_bound(other, lone.position, {}, &Dispatch::position);
        return next != other.end() && next->position != lone.position;
    };
    for (const auto &[description, twins] : side) {
        const Dispatch *original = nullptr;
        for (Dispatch *twin : twins) {
            if (twin->partner)
                original = twin->partner->position == twin->position ? twin->partner : nullptr;
            else if (original && !((*twin->kernel)[Fact::Calls] && (*original->kernel)[Fact::Calls])
                     && fillsGap(*twin))
                twin->sharedKernel = original->kernel;
        }
    }
}

void matchFunction(Dispatches &base, Dispatches &head, std::vector<KernelPair> &pairs)
{
    std::ranges::stable_sort(base, {}, &Dispatch::position);
    std::ranges::stable_sort(head, {}, &Dispatch::position);
    align(base, head);
    const ByDescription ofBase = byDescription(base);
    const ByDescription ofHead = byDescription(head);
    pairMoved(ofBase, ofHead);
    findSharedKernels(ofBase);
    findSharedKernels(ofHead);
    findSharedKernelsByNumber(ofBase, head);
    findSharedKernelsByNumber(ofHead, base);
    for (const Dispatch &one : head)
        pairs.push_back(
            {one.partner ? one.partner->kernel : nullptr, one.kernel, one.sharedKernel});
    const Kernel *neighbour = nullptr;
    for (const Dispatch &one : base) {
        if (one.partner)
            neighbour = one.partner->kernel;
        else
            pairs.push_back({one.kernel, nullptr, one.sharedKernel, neighbour});
    }
}

struct Sides
{
    Dispatches base;
    Dispatches head;
};

/// Several modules may each have a function of the same name. This pairs the modules with the most
/// kernels in common as two builds of one model, whatever their files are called.
std::vector<Sides> pairModules(const Sides &all)
{
    std::map<int, Dispatches> base;
    std::map<int, Dispatches> head;
    std::map<int, std::set<int>> filesOfDescription;
    for (const Dispatch &one : all.base) {
        base[one.kernel->file].push_back(one);
        filesOfDescription[one.description].insert(one.kernel->file);
    }
    std::map<std::pair<int, int>, double> inCommon;
    for (const Dispatch &one : all.head) {
        head[one.kernel->file].push_back(one);
        for (const int file : filesOfDescription[one.description])
            ++inCommon[{file, one.kernel->file}];
    }
    std::multimap<std::pair<double, int>, std::pair<int, int>> likeliestFirst;
    for (const auto &[files, count] : inCommon) {
        const std::size_t size = std::max(base[files.first].size(), head[files.second].size());
        likeliestFirst.emplace(
            std::pair(-count / static_cast<double>(size), std::abs(files.first - files.second)),
            files);
    }
    std::vector<Sides> modules;
    for (const auto &[rank, files] : likeliestFirst) {
        if (base.contains(files.first) && head.contains(files.second))
            modules.push_back({std::move(base.extract(files.first).mapped()),
                               std::move(head.extract(files.second).mapped())});
    }
    if (base.size() == 1 && head.size() == 1) {
        modules.push_back({std::move(base.begin()->second), std::move(head.begin()->second)});
        return modules;
    }
    for (auto &[file, dispatches] : base)
        modules.push_back({std::move(dispatches), {}});
    for (auto &[file, dispatches] : head)
        modules.push_back({{}, std::move(dispatches)});
    return modules;
}

} // namespace

void matchDispatches(Unmatched &left, std::vector<KernelPair> &pairs)
{
    std::map<std::string, Sides> functions;
    DispatchReader reader;
    const auto take = [&](KernelList &kernels, Dispatches Sides::*side) {
        std::erase_if(kernels, [&](const Kernel *kernel) {
            const std::optional<DispatchName> name = parseDispatchName(kernel->symbol);
            if (name)
                (functions[name->function].*side).push_back(reader.read(*kernel, *name));
            return name.has_value();
        });
    };
    take(left.base, &Sides::base);
    take(left.head, &Sides::head);
    std::vector<Sides> modules;
    for (const auto &[function, sides] : functions)
        std::ranges::move(pairModules(sides), std::back_inserter(modules));
    for (Sides &sides : modules) {
        if (sides.base.size() * sides.head.size() <= mostPairs) {
            matchFunction(sides.base, sides.head, pairs);
            continue;
        }
        std::ranges::transform(sides.base, std::back_inserter(left.base), &Dispatch::kernel);
        std::ranges::transform(sides.head, std::back_inserter(left.head), &Dispatch::kernel);
    }
}

} // namespace benchtrail

#include "importers/tables/ColumnTitles.h"

#include "model/base/Pattern.h"
#include "model/base/Text.h"

#include <algorithm>

namespace benchtrail {
namespace {

using Words = std::vector<std::string>;

bool hasAny(const Words &words, ColumnKeys wanted)
{
    return std::ranges::any_of(words,
                               [&](const std::string &word) { return isOneOf(word, wanted); });
}

bool isIndex(std::string_view key)
{
    return isOneOf(key, {"id", "index", "idx", "unnamed0", "run", "attempt", "iteration",
                         "repetition", "repeat", "rep", "trial", "sample", "round"});
}

bool isParameter(const TableHeader &header, std::size_t column)
{
    const std::string &key = header.keys[column];
    // "s" is seconds, but "S" is a dimension. "tB" says whether B is transposed, but "TB" is a
    // unit.
    const bool isDimension =
        (key.size() == 1 || (key.size() == 2 && isDigit(key[1]))) && header.title(column) != "s";
    return header.units[column].empty()
           && (isDimension || header.title(column) == "tB" || header.title(column) == "tb"
               || (key == "tb" && header.find({"ta"}))
               || isOneOf(key,
                          {"ta",       "transa",       "transb",      "batch",       "batchsize",
                           "bs",       "threads",      "seed",        "dtype",       "shape",
                           "seqlen",   "heads",        "headdim",     "topk",        "topp",
                           "dropout",  "dropoutp",     "alpha",       "beta",        "scale",
                           "smscale",  "sparsity",     "density",     "eps",         "epsilon",
                           "lr",       "learningrate", "requestrate", "concurrency", "temperature",
                           "threshold"}));
}

bool isSpread(const Words &words)
{
    if (hasAny(words, {"stddev", "stdev", "stderr", "deviation", "variance", "iqr", "jitter"}))
        return true;
    // These words are ambiguous: std_sort and sd_turbo are benchmarks, and noise_level is an input.
    const ColumnKeys spreads = {"std", "sd",   "sem", "cv",    "mad",
                                "ci",  "ci95", "err", "error", "noise"};
    return !words.empty()
           && (isOneOf(words.back(), spreads)
               || (isOneOf(words.front(), spreads)
                   && hasAny(words, {"dev", "time", "latency", "percent", "pct", "ratio", "low",
                                     "high", "lower", "upper"})))
           && !hasAny(words, {"max", "abs", "rel"});
}

bool isOutput(const std::string &key, const Words &words)
{
    return isBookkeeping(key)
           || isOneOf(key, {"iters",    "reps",          "remark",       "remarks",    "comments",
                            "temp",     "tempc",         "gputemp",      "numiters",   "niter",
                            "rounds",   "runs",          "numsamples",   "kernelid",   "solidx",
                            "solution", "solutionindex", "solutionname", "bestconfig", "starttime",
                            "endtime",  "testtime",      "pid"})
           || (!words.empty()
               && isOneOf(words.back(),
                          {"hash", "sha", "sha256", "md5", "checksum", "digest", "uuid", "version",
                           "timestamp", "date", "clock", "sclk", "mclk", "freq"})
               && key != "wallclock");
}

bool isResultByName(const std::string &key)
{
    return key.ends_with("time")
           || isOneOf(key, {"latency", "duration", "elapsed", "dispatches", "dispatchcount",
                            "throughput", "bandwidth", "score", "speedup", "accuracy", "loss",
                            "mean", "median", "avg", "average", "min", "max"});
}

bool isCounterByName(const Words &words)
{
    return hasAny(words, {"dispatches", "spills", "cycles", "instructions", "memory", "rss"})
           || (hasAny(words, {"binary", "code"}) && hasAny(words, {"size"}));
}

} // namespace

bool isKnown(const Unit &unit)
{
    return isBaseUnit(unit.base) || isRate(unit.base) || unit.base == "%";
}

Measure measureOf(const TableHeader &header, std::size_t column)
{
    static const Pattern rate(
        R"((?i)^(?:(.*)[_ ])?(?|([a-z]+)[_ ]per[_ ]([a-z]+)|([kmgt]i?(?:b|flop))[_ ](s|sec))$)");
    // Triton writes a line's name and then its axis: "Torch (Time (ms))".
    static const Pattern nested(R"(^(.+?) \([^()]*\(([^()]+)\)\)$)");
    const std::string &title = header.title(column);
    if (const Unit unit = parseUnit(header.units[column]); isKnown(unit))
        return {header.names[column], unit};
    if (const Pattern::Groups parts = nested.find(title);
        !parts.empty() && isKnown(parseUnit(parts[2])))
        return {parts[1], parseUnit(parts[2])};
    if (const Pattern::Groups parts = rate.find(title); !parts.empty()) {
        const Unit unit = parseUnit(parts[2] + "/" + parts[3]);
        return isKnown(unit) ? Measure{parts[1].empty() ? title : parts[1], unit}
                             : Measure{title, {}};
    }
    // A lone letter or "min" after an underscore is more likely part of the name.
    const std::size_t cut = title.find_last_of("_ ");
    const std::string suffix = title.substr(cut + 1);
    const Unit unit = parseUnit(suffix);
    if (isKnown(unit) && unit.base != units::count && (suffix.size() > 1 || suffix == "s")
        && lowerCase(suffix) != "min")
        return {cut == std::string::npos ? title : title.substr(0, cut), unit};
    return {title, {}};
}

std::string metricOf(const Measure &measure)
{
    const std::string lower = lowerCase(measure.name);
    if (isOneOf(lower, {"time", "duration", "real_time", "real time"}))
        return metrics::latency;
    if (lower == "dispatch_count" || lower == "dispatch count")
        return metrics::dispatches;
    if (!measure.unit.base.empty() && lower != "min"
        && (parseUnit(lower).base == measure.unit.base || contains(lower, "_per_sec")))
        return {};
    return metricRank(lower) != metricRank("") ? lower : measure.name;
}

std::optional<ColumnUse> placingUseOf(const TableHeader &header, std::size_t column)
{
    static const ColumnKeys branchKeys = {"branch"};
    static const ColumnKeys pullRequestKeys = {"pr", "pullrequest"};
    static const ColumnKeys machineKeys = {"machine"};
    for (const auto &[keys, use] :
         {std::pair(commitKeys, Use::Commit), std::pair(dateKeys, Use::Date),
          std::pair(branchKeys, Use::Branch), std::pair(pullRequestKeys, Use::PullRequest),
          std::pair(machineKeys, Use::Machine)}) {
        if (isOneOf(header.keys[column], keys))
            return ColumnUse{header.find(keys) == column ? use : Use::Unused};
    }
    return std::nullopt;
}

std::optional<ColumnUse> useByTitle(const TableHeader &header, std::size_t column)
{
    const std::string &title = header.title(column);
    const std::string &key = header.keys[column];
    if (title.empty() || isIndex(key))
        return ColumnUse{Use::Unused};
    if (isParameter(header, column))
        return uses::parameter(title);
    const Measure measure = measureOf(header, column);
    const Words words = wordsOf(measure.unit.base.empty() ? header.names[column] : measure.name);
    if (isSpread(words))
        return ColumnUse{Use::Spread};
    if (isOutput(key, words) && measure.unit.base != units::seconds)
        return uses::output(key == "hostname" ? tags::host : title);
    if (!measure.unit.base.empty() || isResultByName(key) || isCounterByName(words))
        return ColumnUse{Use::Result, metricOf(measure), measure.unit};
    return std::nullopt;
}

bool isBookkeeping(const std::string &key)
{
    return isIndex(key)
           || isOneOf(key, {"runid",   "build",         "buildid",     "buildnumber", "job",
                            "jobid",   "version",       "iterations",  "repetitions", "samples",
                            "stddev",  "stdev",         "cv",          "host",        "hostname",
                            "note",    "notes",         "comment",     "url",         "author",
                            "subject", "erroroccurred", "errormessage"});
}

bool mayBeParameter(const ColumnUse &use, const std::string &title)
{
    const Words words = wordsOf(title);
    if (use.use == Use::Output)
        return hasAny(words, {"version", "clock", "freq", "solution"});
    // A size in bytes may be the size of an input, unless the title speaks of memory.
    const bool isSize = use.unit.base == units::bytes
                        && !hasAny(words, {"peak", "mem", "memory", "rss", "heap", "used", "alloc",
                                           "allocated", "vram"});
    return use.use == Use::Result
           && (isSize || (use.unit.base.empty() && !isResultByName(keyOf(title))));
}

bool isTail(const std::string &title)
{
    static const Pattern quantile(R"(^(?:q[13]|[pq](?!50)\d\d+)$)");
    const Words words = wordsOf(title);
    // "min" and "max" count only beside these words, since max_pool, for example, is a kernel.
    const auto isPlain = [](const std::string &word) {
        return isOneOf(word, {"min", "max", "minimum", "maximum", "real", "gpu", "cpu"})
               || isResultByName(word) || isKnown(parseUnit(word));
    };
    return std::ranges::any_of(words,
                               [](const std::string &word) { return !quantile.find(word).empty(); })
           || (hasAny(words, {"min", "max", "minimum", "maximum"})
               && std::ranges::all_of(words, isPlain));
}

} // namespace benchtrail

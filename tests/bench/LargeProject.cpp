#include "tests/bench/LargeProject.h"

#include "model/base/Files.h"
#include "model/base/Progress.h"
#include "model/base/Time.h"
#include "model/base/Warnings.h"
#include "model/config/Config.h"
#include "model/results/Point.h"
#include "model/results/Series.h"
#include "model/results/Units.h"
#include "model/store/RunWriter.h"
#include "model/store/Store.h"

#include <fmt/format.h>

#include <random>
#include <string>

namespace benchtrail::test {

Run syntheticRun(const ProjectShape &shape, int machine, int commit)
{
    std::mt19937 engine(static_cast<unsigned>(commit * shape.machines + machine));
    std::normal_distribution<double> noise(1, 0.01);
    Run run{.machine = fmt::format("gpu-{}", machine),
            .time = Time::fromUnixSeconds(1'600'000'000 + commit * 3600LL)};
    run.commit.name = digestOf(std::to_string(commit)) + "abcdef00";
    run.origin = {"synthetic", "csv"};
    for (int model = 0; model < shape.models; ++model) {
        const int steps = (commit + model * 37) / (700 + model % 600) % 4;
        const std::string name = fmt::format("family_{}/model_{}", model / 20, model);
        const auto add = [&](const char *metric, const char *unit, Kind kind, double value) {
            run.results.push_back({name, metric, unit, Better::Lower, kind, {Status::Ok, {value}}});
        };
        add(metrics::latency, units::seconds, Kind::Noisy,
            1e-3 * (model + 1) * (1 + 0.08 * steps) * noise(engine));
        add(metrics::dispatches, units::count, Kind::Exact, 500 + model + 9 * steps);
        add(metrics::size, units::bytes, Kind::Exact, 1e6 + 1000 * model + steps);
    }
    run.fingerprint = fingerprintOf(run);
    return run;
}

Project makeLargeProject(const std::filesystem::path &folder, const ProjectShape &shape)
{
    if (isProjectRoot(folder) && std::filesystem::exists(folder / configFileName))
        return findProject(folder);
    std::filesystem::remove_all(folder);
    const Project project{.databaseFile = folder / ".benchtrail/results.db"};
    Store store(project, IfMissing::Create);
    Warnings warnings;
    RunWriter writer(store, project.config.rules, warnings);
    for (int commit = 0; commit < shape.commits; ++commit) {
        for (int machine = 0; machine < shape.machines; ++machine)
            writer.add({syntheticRun(shape, machine, commit)});
        writer.flushIfDue();
    }
    writer.flush();
    Progress progress;
    store.refresh(project.config.rules, progress);
    writeFile(folder / configFileName, "synthetic = true\n");
    return findProject(folder);
}

} // namespace benchtrail::test

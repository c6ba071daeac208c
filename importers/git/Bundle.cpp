#include "importers/git/Bundle.h"

#include "importers/git/Handles.h"
#include "model/base/Error.h"

#include <fmt/format.h>

#include <fstream>
#include <vector>

namespace benchtrail::git {

void unbundle(const std::filesystem::path &bundle, git_repository *repository)
{
    const std::string name = bundle.string();
    std::ifstream in(bundle, std::ios::binary);
    std::vector<std::pair<std::string, git_oid>> refs;
    for (std::string line; std::getline(in, line) && !line.empty();) {
        if (line.starts_with('-'))
            throw InputError(fmt::format("{}: this bundle holds only part of a history. Fetch it "
                                         "into a clone, and import that.",
                                         name));
        const auto space = line.find(' ');
        if (!line.starts_with('#') && !line.starts_with('@') && space != std::string::npos)
            refs.emplace_back(line.substr(space + 1), idOf(line.substr(0, space)));
    }

    const std::string damaged = name + ": the bundle is damaged";
    const std::string packFolder = std::string(git_repository_path(repository)) + "objects/pack";
    IndexerHandle indexer;
    check(git_indexer_new(Out(indexer), packFolder.c_str(), 0, nullptr, nullptr), name);
    git_indexer_progress progress{};
    std::string block(1U << 20U, '\0');
    while (in.read(block.data(), static_cast<std::streamsize>(block.size())).gcount() > 0)
        check(git_indexer_append(indexer.get(), block.data(), static_cast<std::size_t>(in.gcount()),
                                 &progress),
              damaged);
    check(git_indexer_commit(indexer.get(), &progress), damaged);

    for (const auto &[refName, id] : refs) {
        ReferenceHandle reference;
        if (refName == "HEAD")
            check(git_repository_set_head_detached(repository, &id), name);
        else if (refName.starts_with("refs/"))
            check(
                git_reference_create(Out(reference), repository, refName.c_str(), &id, 1, nullptr),
                name);
    }
}

} // namespace benchtrail::git

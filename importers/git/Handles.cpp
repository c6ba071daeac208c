#include "importers/git/Handles.h"

#include "model/base/Error.h"

#include <fmt/format.h>

#include <array>

namespace benchtrail::git {

void initialise()
{
    [[maybe_unused]] static const bool done = [] {
        git_libgit2_init();
        // Verifying each object's hash triples the time to read. zlib's checksum still detects
        // damage.
        git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
        // History is read only once, so with the default limits the caches would only grow with it.
        git_libgit2_opts(GIT_OPT_SET_CACHE_OBJECT_LIMIT, GIT_OBJECT_COMMIT, std::size_t{0});
        git_libgit2_opts(GIT_OPT_SET_CACHE_MAX_SIZE, ssize_t{16} << 20U);
        // Do cache large trees. A folder that gains a file with each run is large, and is read
        // again when the next commit is compared with its parent.
        git_libgit2_opts(GIT_OPT_SET_CACHE_OBJECT_LIMIT, GIT_OBJECT_TREE, std::size_t{4} << 20U);
        git_libgit2_opts(GIT_OPT_SET_MWINDOW_SIZE, std::size_t{8} << 20U);
        git_libgit2_opts(GIT_OPT_SET_MWINDOW_MAPPED_LIMIT, std::size_t{64} << 20U);
        // Sparse checkouts and partial clones set these extensions, which affect nothing that is
        // read here.
        std::array extensions = {"worktreeconfig", "partialclone"};
        git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions.data(), extensions.size());
        return true;
    }();
}

std::string lastError()
{
    const git_error *error = git_error_last();
    return error && error->message ? error->message : "libgit2 gave no reason";
}

void check(int code, std::string_view place)
{
    if (code < 0)
        throw InputError(fmt::format("{}: {}", place, lastError()));
}

std::string hashOf(const git_oid &id)
{
    return git_oid_tostr_s(&id);
}

git_oid idOf(const std::string &hash)
{
    git_oid id{};
    check(git_oid_fromstr(&id, hash.c_str()), hash);
    return id;
}

} // namespace benchtrail::git

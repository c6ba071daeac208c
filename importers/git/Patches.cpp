#include "importers/git/Patches.h"

#include "importers/git/Handles.h"
#include "model/base/Files.h"

#include <algorithm>
#include <numeric>

namespace benchtrail {

using namespace git;

namespace {

constexpr std::size_t mostPatches = 300;
constexpr std::size_t longestPatch = 200'000;
/// libgit2 treats a larger file as binary, and does not diff it.
constexpr git_off_t largestFile = 4L << 20U;

using DiffHandle = Handle<git_diff, git_diff_free>;

int appendLine(const git_diff_delta * /*delta*/, const git_diff_hunk * /*hunk*/,
               const git_diff_line *line, void *patch)
{
    std::string &text = static_cast<Patch *>(patch)->text;
    if (line->origin == GIT_DIFF_LINE_FILE_HDR)
        return 0;
    if (line->origin == GIT_DIFF_LINE_CONTEXT || line->origin == GIT_DIFF_LINE_ADDITION
        || line->origin == GIT_DIFF_LINE_DELETION)
        text += line->origin;
    text.append(line->content, std::min(line->content_len, longestPatch));
    return text.size() > longestPatch ? 1 : 0;
}

} // namespace

void addPatches(const Repository &repository, const std::string &hash, CommitChanges &changes)
{
    const std::string place = repository.path().string();
    const git_oid id = idOf(hash);
    CommitHandle commit;
    TreeHandle before;
    TreeHandle after;
    check(git_commit_lookup(Out(commit), repository.handle(), &id), place);
    check(git_commit_tree(Out(after), commit.get()), place);
    if (git_commit_parentcount(commit.get()) > 0) {
        CommitHandle parent;
        check(git_commit_parent(Out(parent), commit.get(), 0), place);
        check(git_commit_tree(Out(before), parent.get()), place);
    }
    git_diff_options options = GIT_DIFF_OPTIONS_INIT;
    options.max_size = largestFile;
    DiffHandle diff;
    check(
        git_diff_tree_to_tree(Out(diff), repository.handle(), before.get(), after.get(), &options),
        place);

    changes.fileCount = git_diff_num_deltas(diff.get());
    std::vector<std::pair<ChangedFile, std::size_t>> files;
    for (std::size_t i = 0; i < changes.fileCount; ++i) {
        const git_diff_file &file = git_diff_get_delta(diff.get(), i)->new_file;
        files.emplace_back(ChangedFile{decodeText(file.path), file.mode == GIT_FILEMODE_COMMIT}, i);
    }
    std::ranges::stable_sort(files, {}, [](const auto &entry) { return entry.first.role(); });
    files.resize(std::min(files.size(), mostPatches));
    for (const auto &[file, index] : files) {
        PatchHandle lines;
        check(git_patch_from_diff(Out(lines), diff.get(), index), place);
        Patch &patch = changes.patches.emplace_back(Patch{file});
        if (!lines)
            continue;
        git_patch_line_stats(nullptr, &patch.added, &patch.removed, lines.get());
        const bool isCut = git_patch_print(lines.get(), appendLine, &patch) != 0;
        patch.text = decodeText(std::move(patch.text))
                     + (isCut ? "\n… The rest is left out; `git show` has it.\n" : "");
    }
}

} // namespace benchtrail

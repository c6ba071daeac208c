#include "importers/git/Diff.h"

#include "importers/git/Handles.h"

namespace benchtrail {

using namespace git;

std::string unifiedDiff(const std::string &path, std::string_view before, std::string_view after)
{
    initialise();
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.context_lines = 1;
    PatchHandle patch;
    check(git_patch_from_buffers(Out(patch), before.data(), before.size(), path.c_str(),
                                 after.data(), after.size(), path.c_str(), &options),
          path);
    git_buf text{};
    const Handle<git_buf, git_buf_dispose> owner(&text);
    check(git_patch_to_buf(&text, patch.get()), path);
    const std::string_view whole(text.ptr, text.size);
    return std::string(whole.substr(std::min(whole.find("--- "), whole.size())));
}

} // namespace benchtrail

#pragma once

#include <filesystem>

struct git_repository;

namespace benchtrail::git {

/// Copies the objects and refs of a bundle, which libgit2 cannot open, into an empty repository.
void unbundle(const std::filesystem::path &bundle, git_repository *repository);

} // namespace benchtrail::git

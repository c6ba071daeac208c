#pragma once

#include <filesystem>

struct git_repository;

namespace benchtrail::git {

/// Copies a bundle's objects and refs into an empty repository, since libgit2 cannot open a bundle.
void unbundle(const std::filesystem::path &bundle, git_repository *repository);

} // namespace benchtrail::git

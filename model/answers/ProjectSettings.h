#pragma once

#include "model/config/Rules.h"
#include "model/results/Golden.h"

#include <string>

namespace benchtrail {

/// The name and the settings of a project, as reports and screens read them.
struct ProjectSettings
{
    /// Empty while the window has no project open.
    std::string name;
    bool isSynthetic = false;
    /// True when the results are in a temporary database, and belong to no project.
    bool isTemporary = false;
    /// True when there is a results branch that decisions are published to.
    bool hasTeam = false;
    /// The web page of a commit, with {commit} for its hash, or empty.
    std::string commitUrl;
    /// A notice for the user if some results are newer than the source repository; else empty.
    std::string staleSourceNotice;
    /// The arguments with which `benchtrail open` finds this project, quoted for a shell.
    std::string openArguments;
    Rules rules;
    Goldens goldens;
};

} // namespace benchtrail

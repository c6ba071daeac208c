#pragma once

#include "importers/ResultFile.h"
#include "model/results/Run.h"

namespace benchtrail {

/// `Table` marks the formats whose columns the user can give roles, with --column or [[tables]].
enum class FormatKind { Other, Table };

/// One kind of result file. To add one, write a file under formats/ and list it in Format.cpp.
struct Format
{
    std::string_view name;
    /// Returns whether the file is of this format, judging by its content alone. It must not throw.
    bool (*recognises)(const ResultFile &file);
    /// Returns only what the file itself states: an unknown commit, machine or benchmark stays
    /// empty. Throws InputError if the file is damaged.
    std::vector<Run> (*read)(const ResultFile &file, Warnings &warnings);
    FormatKind kind = FormatKind::Other;
};

/// Throws InputError for an unknown name. The message lists the formats.
const Format &formatNamed(std::string_view name);
std::string formatNames();
std::vector<std::string> tableFormatNames();

/// Returns null if the file is not a result file. Throws InputError if it looks like a damaged one.
const Format *recogniseFormat(const ResultFile &file);

} // namespace benchtrail

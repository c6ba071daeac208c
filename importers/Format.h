#pragma once

#include "importers/ResultFile.h"
#include "model/results/Run.h"

namespace benchtrail {

/// The user can say what the columns of a table stand for.
enum class FormatKind { Other, Table };

/// One kind of result file. Each has a file under formats/ and a line in Format.cpp.
struct Format
{
    std::string_view name;
    /// Judges by content alone, and does not throw.
    bool (*recognises)(const ResultFile &file);
    /// Says only what the file says: an unknown commit, machine or benchmark stays empty.
    /// Throws InputError if the file is damaged.
    std::vector<Run> (*read)(const ResultFile &file, Warnings &warnings);
    FormatKind kind = FormatKind::Other;
};

/// Throws InputError, with the names that there are, for an unknown one.
const Format &formatNamed(std::string_view name);
std::string formatNames();
std::vector<std::string> tableFormatNames();

/// Null for a file that is no result file. Throws InputError for one that looks like a damaged one.
const Format *recogniseFormat(const ResultFile &file);

} // namespace benchtrail

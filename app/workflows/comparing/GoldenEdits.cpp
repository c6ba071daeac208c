#include "app/workflows/comparing/GoldenEdits.h"

#include "importers/goldens/GoldenFiles.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/config/GoldensToml.h"
#include "model/report/GoldenText.h"

#include <fmt/format.h>

#include <cmath>

namespace benchtrail {
namespace fs = std::filesystem;
namespace {

class EditedFile
{
public:
    EditedFile(const fs::path &root, const std::string &name)
        : m_name(name), m_original(root / name)
    {
    }

    std::string textAt(const GoldenPlace &place) const
    {
        return m_original.text.substr(place.offset, place.length);
    }
    void replace(const GoldenPlace &place, std::string text)
    {
        m_replacements[{place.offset, place.length}] = std::move(text);
    }
    void add(NewGolden golden) { m_added.push_back(std::move(golden)); }

    FileEdit finish() const
    {
        std::string edited;
        std::size_t copied = 0;
        for (const auto &[span, text] : m_replacements) {
            edited.append(m_original.text, copied, span.first - copied).append(text);
            copied = span.first + span.second;
        }
        edited.append(m_original.text, copied);
        if (!m_added.empty())
            edited = withNewGoldens(edited, m_added);
        readGoldenFile(m_name, edited); // throws if the edited text no longer parses
        return {m_name, m_original.byteOrderMark + m_original.text,
                m_original.byteOrderMark + edited};
    }

private:
    std::string m_name;
    EditableText m_original;
    /// The new texts, keyed by the offset and length of the text that each replaces.
    std::map<std::pair<std::size_t, std::size_t>, std::string> m_replacements;
    std::vector<NewGolden> m_added;
};

std::optional<GoldenChange> rewrite(EditedFile &file, const Accepted &accepted,
                                    const std::string &reason)
{
    const Golden &golden = *accepted.golden;
    const Series &series = accepted.series;
    const std::optional<Unit> &implied = golden.place.impliedUnit;
    const std::string value =
        implied ? goldenNumber(accepted.value, *implied, series.better, series.kind)
                : goldenText(accepted.value, series);
    const double written =
        implied ? implied->toBase(parseNumber(value).value()) : parseQuantity(value).value().value;
    if (std::abs(written - golden.value.value) <= 1e-12 * std::abs(written))
        return std::nullopt;

    GoldenChange change{golden.key, golden.place.file, file.textAt(golden.place),
                        implied ? value : tomlString(value)};
    file.replace(golden.place, change.after);
    // The old reason does not explain the new value, so it is replaced even by an empty one.
    if (golden.reasonPlace && (!reason.empty() || !golden.reason.empty()))
        file.replace(*golden.reasonPlace,
                     (golden.reasonPlace->length == 0 ? ", reason = " : "") + tomlString(reason));
    return change;
}

} // namespace

Acceptance editGoldens(const fs::path &root, std::span<const Accepted> values,
                       const std::string &reason)
{
    std::map<std::string, EditedFile> files;
    std::vector<GoldenChange> changes;
    for (const Accepted &accepted : values) {
        const std::string name = accepted.golden ? accepted.golden->place.file : goldensFileName;
        EditedFile &file = files.try_emplace(name, root, name).first->second;
        if (!accepted.golden) {
            const std::string value = goldenText(accepted.value, accepted.series);
            file.add({accepted.series.key, value, Golden().toleranceFor(accepted.series), reason});
            changes.push_back({accepted.series.key, name, "", tomlString(value)});
        } else if (std::optional<GoldenChange> change = rewrite(file, accepted, reason)) {
            changes.push_back(std::move(*change));
        }
    }
    Acceptance acceptance{std::move(changes)};
    for (auto &[name, file] : files) {
        if (FileEdit edit = file.finish(); edit.after != edit.before)
            acceptance.files.push_back(std::move(edit));
    }
    return acceptance;
}

} // namespace benchtrail

#pragma once

#include "app/cli/Command.h"
#include "app/workflows/triage/Browse.h"
#include "model/report/JsonWriter.h"
#include "model/store/Store.h"

namespace benchtrail {

/// The base of the commands that take a benchmark glob and print something about the matching
/// series, as text or as JSON.
class ListingCommand : public Command
{
public:
    explicit ListingCommand(Usage usage) : m_usage(std::move(usage)) {}

    Usage usage() override;
    ExitCode run(const ProjectFiles &files, Console &console) override;

protected:
    /// Called once before printText() or printJson(), to load what both need.
    virtual void prepare(Store & /*store*/, Overview & /*overview*/, Progress & /*progress*/) {}
    virtual void printText(Store &store, const Overview &overview, Console &console) = 0;
    virtual void printJson(Store &store, const Overview &overview, JsonWriter &json) = 0;

private:
    Usage m_usage;
    std::string m_glob = "*";
    bool m_isJson = false;
};

} // namespace benchtrail

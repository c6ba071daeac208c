#pragma once

#include "model/answers/ImportPreview.h"
#include "model/answers/KernelHistory.h"
#include "model/answers/Sweep.h"
#include "model/config/Rules.h"
#include "model/results/ResultSource.h"
#include "model/results/Series.h"
#include "model/triage/Decision.h"
#include "views/shell/CompareQuery.h"

#include <QByteArray>
#include <QObject>
#include <QString>

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace benchtrail {

/// The values to accept as goldens: either those of `series` at `revision`, or `settings` in the
/// syntax of `benchtrail accept --set`.
struct GoldenOffer
{
    std::string revision;
    std::set<SeriesKey> series;
    std::vector<std::string> settings;
};

/// The requests that views can make. Views do no work themselves: the controllers in app/gui
/// connect to these signals and answer in the background.
class Requests : public QObject
{
    Q_OBJECT

signals:
    /// Opens the location if it is a project, and otherwise offers to import it.
    void open(const QString &location);
    void openDemo();
    void offerImport(const QString &location);
    void previewImport(const ImportPlan &plan);
    void import(const ImportPlan &plan);
    void sync();
    void stop();
    void stopFollowing(const SourceState &source);

    void compare(const CompareQuery &query);
    void backtest();
    void findFamilies();
    void sweep(const SweepQuery &query);
    void loadChanges(const std::string &commit);
    /// Finds the cause of every incident.
    void findCauses();
    void followKernel(const KernelAddress &address);
    void previewAcceptance(const GoldenOffer &offer, const std::string &reason);
    void writeAcceptance();
    /// Previews a rule without saving it. An empty optional returns to the saved rules.
    void tryRule(const std::optional<RuleEdit> &edit);
    void saveRule(const RuleEdit &edit);
    void save(const QString &file, const QByteArray &contents);

    void decide(const Decision &decision);
    /// Adds an incident by hand: a step in the selected model's main series, at the cursor.
    void addIncident();
    void copyBugReport();
    void endMeeting(const QString &file, bool hasPictures);
    void publishDecisions();

    // Other views answer the requests below, not app/gui.
    void showComparison(const CompareQuery &query);
    void showChanges(const std::string &commit);
    void announce(const QString &message);
};

} // namespace benchtrail

#include "model/store/Decisions.h"

#include "model/base/Time.h"
#include "model/store/facts/CommitNames.h"
#include "model/store/facts/SeriesLists.h"

#include <QUuid>

namespace benchtrail {

bool storeDecision(Store &store, const Decision &decision)
{
    if (databaseOf(store).execute(
            "INSERT OR IGNORE INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", decision.uuid,
            decision.time, decision.author, nameOf(decision.action), decision.direction,
            decision.owner, decision.note, decision.link, decision.commit, decision.undoes)
        == 0)
        return false;
    int number = 0;
    for (const Subject &subject : decision.subjects)
        databaseOf(store).execute(
            "INSERT INTO decision_subjects VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", decision.uuid,
            number++, subject.key.benchmark, subject.key.metric, subject.key.machine,
            subject.previousCommit, subject.commit, subject.before, subject.after);
    return true;
}

void sign(Decision &decision, Store &store, const std::string &author)
{
    decision.uuid = QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString();
    decision.time = std::max(
        Time::now(),
        databaseOf(store).value<Time>("SELECT max(time) + 1 FROM decisions").value_or(Time()));
    decision.author = author;
}

void useStatedNames(Decision &decision, Store &store, const Rules &rules)
{
    if (rules.aliases.empty())
        return;
    Database &database = databaseOf(store);
    StatedSeriesReader stated(database);
    std::map<std::string, std::map<SeriesKey, std::string>> namesAt;
    for (Subject &subject : decision.subjects) {
        const auto [names, isNew] = namesAt.try_emplace(subject.commit);
        if (isNew) {
            for (const SeriesListId list : database.column<SeriesListId>(
                     "SELECT DISTINCT series_list_id FROM runs WHERE commit_id = ?",
                     findCommitId(database, subject.commit))) {
                for (const StatedSeriesId id : loadSeriesList(database, list)) {
                    const SeriesKey &key = stated.at(id).key;
                    const SeriesKey present{rules.presentName(key.benchmark), key.metric,
                                            key.machine};
                    if (present == key || !names->second.contains(present))
                        names->second[present] = key.benchmark;
                }
            }
        }
        if (const auto name = names->second.find(subject.key); name != names->second.end())
            subject.key.benchmark = name->second;
    }
}

std::vector<Decision> loadDecisions(Store &store)
{
    std::vector<Decision> log;
    Query query =
        databaseOf(store).query("SELECT uuid, time, author, direction, owner, note, link, "
                                "commit_name, undoes, action FROM decisions ORDER BY time, uuid");
    while (query.next()) {
        Decision &decision = log.emplace_back();
        query.into(decision.uuid, decision.time, decision.author, decision.direction,
                   decision.owner, decision.note, decision.link, decision.commit, decision.undoes);
        decision.action = parseAction(query.get<std::string>(9)).value();
        Query subjects = databaseOf(store).query(
            "SELECT benchmark, metric, machine, previous_commit, commit_name, "
            "before, after FROM decision_subjects WHERE uuid = ? ORDER BY number",
            decision.uuid);
        while (subjects.next()) {
            Subject &subject = decision.subjects.emplace_back();
            subjects.into(subject.key.benchmark, subject.key.metric, subject.key.machine,
                          subject.previousCommit, subject.commit, subject.before, subject.after);
        }
    }
    return log;
}

} // namespace benchtrail

#include "model/store/DecisionTable.h"

#include "model/base/Time.h"

#include <QUuid>

namespace benchtrail {

bool storeDecision(Database &database, const Decision &decision)
{
    if (database.execute("INSERT OR IGNORE INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                         decision.uuid, decision.time, decision.author, nameOf(decision.action),
                         decision.direction, decision.owner, decision.note, decision.link,
                         decision.commit, decision.undoes)
        == 0)
        return false;
    int number = 0;
    for (const Subject &subject : decision.subjects)
        database.execute("INSERT INTO decision_subjects VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                         decision.uuid, number++, subject.key.benchmark, subject.key.metric,
                         subject.key.machine, subject.previousCommit, subject.commit,
                         subject.before, subject.after);
    return true;
}

void sign(Decision &decision, Database &database, const std::string &author)
{
    decision.uuid = QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString();
    decision.time = std::max(
        Time::now(), database.value<Time>("SELECT max(time) + 1 FROM decisions").value_or(Time()));
    decision.author = author;
}

std::vector<Decision> loadDecisions(Database &database)
{
    std::vector<Decision> log;
    Query query = database.query("SELECT uuid, time, author, direction, owner, note, link, "
                                 "commit_name, undoes, action FROM decisions ORDER BY time, uuid");
    while (query.next()) {
        Decision &decision = log.emplace_back();
        query.into(decision.uuid, decision.time, decision.author, decision.direction,
                   decision.owner, decision.note, decision.link, decision.commit, decision.undoes);
        decision.action = parseAction(query.get<std::string>(9)).value();
        Query subjects =
            database.query("SELECT benchmark, metric, machine, previous_commit, commit_name, "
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

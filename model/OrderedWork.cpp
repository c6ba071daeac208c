
#include "model/OrderedWork.h"

#include <QThreadPool>

namespace benchtrail {

OrderedWork::OrderedWork() : m_threads(std::make_unique<QThreadPool>()) {}

OrderedWork::~OrderedWork()
{
    m_threads->clear();
}

void OrderedWork::add(std::function<Delivery()> work)
{
    while (std::ssize(m_outcomes) >= 8L * m_threads->maxThreadCount())
        deliverFirst();
    const auto task = std::make_shared<std::packaged_task<Delivery()>>(std::move(work));
    m_outcomes.push_back(task->get_future());
    m_threads->start([task] { (*task)(); });
}

void OrderedWork::then(Delivery delivery)
{
    std::promise<Delivery> ready;
    ready.set_value(std::move(delivery));
    m_outcomes.push_back(ready.get_future());
}

void OrderedWork::finish()
{
    while (!m_outcomes.empty())
        deliverFirst();
}

void OrderedWork::deliverFirst()
{
    std::future<Delivery> outcome = std::move(m_outcomes.front());
    m_outcomes.pop_front();
    outcome.get()();
}

} // namespace benchtrail

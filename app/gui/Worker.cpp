#include "app/gui/Worker.h"

#include "views/widgets/Widgets.h"

#include <QElapsedTimer>

namespace benchtrail {

class Worker::JobProgress : public Progress
{
public:
    JobProgress(Worker &worker, unsigned job, const std::atomic_bool &isCancelled)
        : m_worker(worker), m_job(job), m_isCancelled(isCancelled)
    {
        m_sinceShown.start();
    }

protected:
    bool isCancelled() override { return m_isCancelled; }

    void show(std::string_view phase, std::size_t done, std::size_t total) override
    {
        if (!m_worker.m_onActivity || m_sinceShown.elapsed() < 100)
            return;
        m_sinceShown.restart();
        m_worker.post(m_job, [worker = &m_worker, text = qs(describeProgress(phase, done, total)),
                              done, total] { worker->m_onActivity(text, done, total); });
    }

private:
    Worker &m_worker;
    unsigned m_job;
    const std::atomic_bool &m_isCancelled;
    QElapsedTimer m_sinceShown;
};

Worker::Worker(Listener onFailure, ActivityListener onActivity)
    : m_onFailure(std::move(onFailure)), m_onActivity(std::move(onActivity))
{
    m_thread.setMaxThreadCount(1);
}

Worker::~Worker()
{
    abandon();
    m_thread.waitForDone();
}

void Worker::start(Job job)
{
    abandon();
    m_isBusy = true;
    m_isCancelled = std::make_shared<std::atomic_bool>(false);
    m_thread.start([this, job = std::move(job), number = m_latestJob, isCancelled = m_isCancelled] {
        JobProgress progress(*this, number, *isCancelled);
        Delivery delivery;
        try {
            delivery = job(progress);
        } catch (const std::exception &error) {
            delivery = [this, message = qs(error.what())] { m_onFailure(message); };
        }
        post(number, [this, delivery = std::move(delivery)] {
            end();
            delivery();
        });
    });
}

void Worker::stop()
{
    *m_isCancelled = true;
}

void Worker::abandon()
{
    stop();
    ++m_latestJob;
    m_thread.clear();
    end();
}

void Worker::end()
{
    if (std::exchange(m_isBusy, false) && m_onActivity)
        m_onActivity({}, 0, 0);
}

void Worker::post(unsigned job, Delivery delivery)
{
    const auto deliverIfWanted = [this, job, delivery = std::move(delivery)] {
        if (job == m_latestJob)
            delivery();
    };
    QMetaObject::invokeMethod(this, deliverIfWanted, Qt::QueuedConnection);
}

} // namespace benchtrail

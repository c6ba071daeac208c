#pragma once

#include <QObject>

#include <memory>
#include <utility>

namespace benchtrail {

/// The signal of a Live, which as a template cannot declare one.
class LiveSignal : public QObject
{
    Q_OBJECT

signals:
    void changed();
};

/// An immutable value that is replaced as a whole. Whoever keeps pointers into it must also keep
/// shared(), since a hidden view is refreshed only when it is shown again.
template <typename T>
class Live : public LiveSignal
{
public:
    explicit Live(std::shared_ptr<const T> value = {}) : m_value(std::move(value)) {}

    const T &operator*() const { return *m_value; }
    const T *operator->() const { return m_value.get(); }
    const std::shared_ptr<const T> &shared() const { return m_value; }

    void set(std::shared_ptr<const T> value)
    {
        const std::shared_ptr<const T> previous = setQuietly(std::move(value));
        emit changed();
    }
    /// Returns the previous value, and leaves it to the caller to emit changed().
    std::shared_ptr<const T> setQuietly(std::shared_ptr<const T> value)
    {
        return std::exchange(m_value, std::move(value));
    }

private:
    std::shared_ptr<const T> m_value;
};

} // namespace benchtrail

#pragma once

#include <QObject>

#include <memory>
#include <utility>

namespace benchtrail {

/// Declares the signal for Live, because a class template cannot have Q_OBJECT.
class LiveSignal : public QObject
{
    Q_OBJECT

signals:
    void changed();
};

/// Holds an immutable value that is replaced as a whole, and signals each replacement. Code that
/// keeps pointers into the value must also keep shared(), because a hidden view is refreshed only
/// when it is shown again.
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

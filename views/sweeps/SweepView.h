#pragma once

#include "model/answers/Sweep.h"

#include <QWidget>

#include <memory>
#include <optional>

namespace benchtrail {

/// The base of a sweep's plot and heat map. It has a cursor that the mouse and the arrow keys move
/// from point to point.
class SweepView : public QWidget
{
    Q_OBJECT

public:
    explicit SweepView(const QString &accessibleName);

    /// A null panel clears the view.
    void setPanel(std::shared_ptr<const SweepPanel> panel);
    const std::shared_ptr<const SweepPanel> &panel() const { return m_panel; }

signals:
    void pointed(const Curve &curve, const SweepPoint &point);
    /// Emitted on a click or Enter.
    void chosen(const Curve &curve, const SweepPoint &point);

protected:
    /// A cursor position: the index of a curve, and the index of a point on it.
    struct Spot
    {
        std::size_t curve = 0;
        std::size_t point = 0;

        bool operator==(const Spot &) const = default;
    };

    const std::optional<Spot> &spot() const { return m_spot; }
    virtual void rebuild() = 0;
    virtual void showSpot() = 0;
    virtual std::optional<Spot> spotAt(QPointF position) const = 0;
    virtual bool shows(const Curve &curve) const = 0;

    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void moveTo(std::optional<Spot> spot);
    std::optional<Spot> spotBeside(int key) const;
    void choose();

    std::shared_ptr<const SweepPanel> m_panel;
    std::optional<Spot> m_spot;
};

} // namespace benchtrail

#include "collectors/hip/Benchmarks.h"
#include "collectors/hip/Reference.h"

#include <cmath>

namespace benchtrail::hip {

namespace {

constexpr double floatBytes = sizeof(float);
constexpr int slowRows = 48;
constexpr float noFloor = -3e38F;

struct Shape
{
    int rows;
    int columns;
    int depth;
};

Address addGemm(Plan &plan, Address a, Address b, Shape shape, float scale,
                bool isTransposed = false)
{
    const Address c = plan.output(shape.rows * shape.columns);
    plan.steps.emplace_back(
        Launch{"gemm",
               {(shape.columns + 15) / 16, (shape.rows + 15) / 16, 1},
               {16, 16, 1},
               {c, a, b, shape.rows, shape.columns, shape.depth, scale, isTransposed ? 1 : 0}});
    plan.operations += 2.0 * shape.rows * shape.columns * shape.depth;
    return c;
}

Address addSoftmax(Plan &plan, Address in, int rows, int columns)
{
    const Address out = plan.output(rows * columns);
    plan.steps.emplace_back(Launch{"softmax", {rows, 1, 1}, wholeBlock, {out, in, columns}});
    return out;
}

Address addLayerNorm(Plan &plan, Address in, Address gain, Address bias, int rows, int columns)
{
    const Address out = plan.output(rows * columns);
    plan.steps.emplace_back(
        Launch{"layerNorm", {rows, 1, 1}, wholeBlock, {out, in, gain, bias, columns}});
    return out;
}

void addBias(Plan &plan, Address values, Address bias, int count, int columns, float least)
{
    plan.steps.emplace_back(
        Launch{"addBias", blocksFor(count), wholeBlock, {values, bias, count, columns, least}});
}

/// The scale that keeps the values of a matrix product of that depth about as large as its inputs.
float scaleFor(int depth)
{
    return 1 / std::sqrt(static_cast<float>(depth));
}

Plan reduction(const Sizing &sizing)
{
    const int count = sizing.streamCount();
    const int blocks = sizing.pick(4096, 3);
    Plan plan{.source = kernelText("block") + kernelText("reduce"), .bytes = floatBytes * count};
    const Address in = plan.input(count);
    const Address sums = plan.output(blocks);
    const Address out = plan.output(1);
    plan.steps = {Launch{"reduce", {blocks, 1, 1}, wholeBlock, {sums, in, count}},
                  Launch{"reduce", {1, 1, 1}, wholeBlock, {out, sums, blocks}}};
    plan.checks = {{out, 1, [in, count](int) {
                        double sum = 0;
                        for (int i = 0; i < count; ++i)
                            sum += inputAt(in, i);
                        return Row{sum};
                    }}};
    return plan;
}

Plan gemm(const Sizing &sizing)
{
    const Shape shape{sizing.pick(2048, 19), sizing.pick(2048, 21), sizing.pick(2048, 37)};
    Plan plan{.source = kernelText("gemm")};
    const Address a = plan.input(shape.rows * shape.depth);
    const Address b = plan.input(shape.depth * shape.columns);
    const Address c = addGemm(plan, a, b, shape, 1);
    plan.checks = {
        {c, shape.columns,
         [=](int row) { return multiplied(rowOf(a, row, shape.depth), b, shape.columns, 1); },
         slowRows}};
    return plan;
}

Plan softmax(const Sizing &sizing)
{
    const int rows = sizing.pick(8192, 2);
    const int columns = sizing.pick(4096, 300);
    Plan plan{.source = kernelText("block") + kernelText("softmax"),
              .bytes = 2 * floatBytes * rows * columns};
    const Address in = plan.input(rows * columns);
    const Address out = addSoftmax(plan, in, rows, columns);
    plan.checks = {{out, columns, [=](int row) { return softmaxOf(rowOf(in, row, columns)); }}};
    return plan;
}

Plan layerNorm(const Sizing &sizing)
{
    const int rows = sizing.pick(8192, 2);
    const int columns = sizing.pick(4096, 300);
    Plan plan{.source = kernelText("block") + kernelText("layernorm"),
              .bytes = 2 * floatBytes * rows * columns};
    const Address in = plan.input(rows * columns);
    const Address gain = plan.input(columns);
    const Address bias = plan.input(columns);
    const Address out = addLayerNorm(plan, in, gain, bias, rows, columns);
    plan.checks = {
        {out, columns, [=](int row) { return normalised(rowOf(in, row, columns), gain, bias); }}};
    return plan;
}

Plan mlp(const Sizing &sizing)
{
    const int rows = sizing.pick(512, 5);
    const int width = sizing.pick(1024, 18);
    const int hidden = sizing.pick(4096, 35);
    Plan plan{.source = kernelText("gemm") + kernelText("bias")};
    const Address in = plan.input(rows * width);
    const Address up = plan.input(width * hidden);
    const Address upBias = plan.input(hidden);
    const Address down = plan.input(hidden * width);
    const Address downBias = plan.input(width);
    const Address inner = addGemm(plan, in, up, {rows, hidden, width}, scaleFor(width));
    addBias(plan, inner, upBias, rows * hidden, hidden, 0);
    const Address out = addGemm(plan, inner, down, {rows, width, hidden}, scaleFor(hidden));
    addBias(plan, out, downBias, rows * width, width, noFloor);
    const auto reference = [=](int row) {
        const Row active =
            biased(multiplied(rowOf(in, row, width), up, hidden, scaleFor(width)), upBias, 0);
        return biased(multiplied(active, down, width, scaleFor(hidden)), downBias, noFloor);
    };
    plan.checks = {{out, width, reference, slowRows}};
    return plan;
}

/// One head over cached keys and values, with its projections and the residual.
Plan attention(const Sizing &sizing)
{
    const int rows = sizing.pick(1024, 3);
    const int width = sizing.pick(1024, 20);
    const int head = sizing.pick(128, 17);
    const int keys = sizing.pick(4096, 33);
    Plan plan{.source = kernelText("block") + kernelText("layernorm") + kernelText("gemm")
                        + kernelText("softmax") + kernelText("bias")};
    const Address in = plan.input(rows * width);
    const Address gain = plan.input(width);
    const Address bias = plan.input(width);
    const Address toQuery = plan.input(width * head);
    const Address key = plan.input(keys * head);
    const Address value = plan.input(keys * head);
    const Address toOutput = plan.input(head * width);
    const Address normal = addLayerNorm(plan, in, gain, bias, rows, width);
    const Address query = addGemm(plan, normal, toQuery, {rows, head, width}, scaleFor(width));
    const Address scores = addGemm(plan, query, key, {rows, keys, head}, scaleFor(head), true);
    const Address weights = addSoftmax(plan, scores, rows, keys);
    const Address mixed = addGemm(plan, weights, value, {rows, head, keys}, 1);
    const Address out = addGemm(plan, mixed, toOutput, {rows, width, head}, scaleFor(head));
    addBias(plan, out, in, rows * width, rows * width, noFloor);
    const auto reference = [=](int row) {
        Row state = multiplied(normalised(rowOf(in, row, width), gain, bias), toQuery, head,
                               scaleFor(width));
        state = softmaxOf(multiplied(state, key, keys, scaleFor(head), true));
        state = multiplied(multiplied(state, value, head, 1), toOutput, width, scaleFor(head));
        return plus(state, rowOf(in, row, width));
    };
    plan.checks = {{out, width, reference, slowRows}};
    return plan;
}

} // namespace

std::vector<Benchmark> computeBenchmarks()
{
    return {{"reduction", "A sum, in two passes", reduction},
            {"gemm", "Tiled FP32 matrix product", gemm},
            {"softmax", "Softmax of each row", softmax},
            {"layer-norm", "Layer norm of each row", layerNorm},
            {"models/mlp", "Two layers with bias and ReLU", mlp},
            {"models/attention", "Norm, projections, one head and the residual", attention}};
}

} // namespace benchtrail::hip

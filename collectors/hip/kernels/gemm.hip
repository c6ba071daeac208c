// c[m, n] = scale * a[m, k] * b[k, n], in tiles of 16 by 16. A transposed b is stored as [n, k].
extern "C" __global__ void gemm(float *c, const float *a, const float *b, int m, int n, int k,
                                float scale, int isTransposed)
{
    __shared__ float left[16][17];
    __shared__ float right[16][17];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * 16 + y, first = blockIdx.x * 16, column = first + x;
    float sum = 0;
    for (int start = 0; start < k; start += 16) {
        left[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0.0f;
        if (isTransposed)
            right[x][y] = first + y < n && start + x < k ? b[(first + y) * k + start + x] : 0.0f;
        else
            right[y][x] = column < n && start + y < k ? b[(start + y) * n + column] : 0.0f;
        __syncthreads();
        for (int i = 0; i < 16; ++i)
            sum += left[y][i] * right[i][x];
        __syncthreads();
    }
    if (row < m && column < n)
        c[row * n + column] = scale * sum;
}

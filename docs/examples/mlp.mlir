// Two matrix products with a ReLU between them.
func.func @main(%x: tensor<64x256xf32>, %up: tensor<256x512xf32>, %down: tensor<512x128xf32>)
    -> tensor<64x128xf32> {
  %hidden_zero = arith.constant dense<0.0> : tensor<64x512xf32>
  %out_zero = arith.constant dense<0.0> : tensor<64x128xf32>
  %hidden = linalg.matmul ins(%x, %up : tensor<64x256xf32>, tensor<256x512xf32>)
      outs(%hidden_zero : tensor<64x512xf32>) -> tensor<64x512xf32>
  %active = arith.maximumf %hidden, %hidden_zero : tensor<64x512xf32>
  %out = linalg.matmul ins(%active, %down : tensor<64x512xf32>, tensor<512x128xf32>)
      outs(%out_zero : tensor<64x128xf32>) -> tensor<64x128xf32>
  return %out : tensor<64x128xf32>
}

import torch

torch.ops.load_library("row_sums.so")
matrix = torch.arange(700.0).reshape(7, 100).cuda()
print(torch.ops.sample.row_sums(matrix).tolist())

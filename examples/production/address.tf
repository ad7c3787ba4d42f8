data "kubernetes_service_v1" "store" {
  depends_on = [module.store]

  metadata {
    namespace = local.namespace
    name      = "store"
  }
}

output "address" {
  value = data.kubernetes_service_v1.store.spec[0].cluster_ip
}

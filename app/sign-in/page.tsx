import { redirect } from 'next/navigation'
import { SignInScreen } from '@/components/account/sign-in-screen'
import { visitor } from '../api'

export const metadata = { title: 'Sign in' }

export default async function SignInPage() {
  if (await visitor()) redirect('/')
  return <SignInScreen />
}
